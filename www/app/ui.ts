// The controls that panels and dialogs are made of. Their styles are in controls.css.

import { type Attributes, type Child, h, messageOf, setText } from "../runtime/dom.ts";

export function button(label: string, onclick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/** A control under its label. */
export function field(label: string, control: HTMLElement): HTMLElement {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

export function select(
  options: [value: string, label: string][],
  onchange?: (value: string) => void,
): HTMLSelectElement {
  const menu = h("select", {}, ...options.map(([value, label]) => h("option", { value }, label)));
  if (onchange) menu.addEventListener("change", () => onchange(menu.value));
  return menu;
}

export function checkbox(
  label: string,
  onchange: (checked: boolean) => void,
): { element: HTMLElement; input: HTMLInputElement } {
  const input = h("input", { type: "checkbox", onchange: () => onchange(input.checked) });
  return { element: h("label", { class: "check" }, input, label), input };
}

/** Controls side by side, wrapping where there is no room. */
export function row(...children: Child[]): HTMLElement {
  return h("div", { class: "row" }, ...children);
}

export function section(title: string, ...children: Child[]): HTMLElement {
  return h("section", { class: "stack" }, h("h3", {}, title), ...children);
}

/** Another <life-board>, for a panel's own pictures. */
export function lifeBoard(attributes: Record<string, string>): HTMLElement {
  const board = document.createElement("life-board");
  for (const [name, value] of Object.entries(attributes)) board.setAttribute(name, value);
  return board;
}

/** A line that reports how something went. It takes no room while it has nothing to say. */
export class Status {
  readonly element = h("p", { class: "status", role: "status" });

  say(message: string, kind: "note" | "good" | "error" = "note"): void {
    this.element.dataset.kind = kind;
    setText(this.element, message);
  }

  /** Clears the line, runs `action`, and shows what it throws. Says whether it succeeded. */
  attempt(action: () => void): boolean {
    this.say("");
    try {
      action();
      return true;
    } catch (error) {
      this.say(messageOf(error), "error");
      return false;
    }
  }
}

/** Opens a modal dialog, which leaves the document when it closes. */
export function openDialog(title: string, ...children: Child[]): HTMLDialogElement {
  const heading = h(
    "div",
    { class: "dialog-heading" },
    h("h2", {}, title),
    button("Close", () => dialog.close()),
  );
  const dialog = h("dialog", { "aria-label": title }, heading, h("div", { class: "dialog-body stack" }, ...children));
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Copies text. Where the clipboard is forbidden, selects it in `fallback` for the user to copy. */
export async function copyText(
  text: string,
  status: Status,
  fallback?: HTMLTextAreaElement | HTMLInputElement,
): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    status.say("Copied.", "good");
  } catch {
    const box = fallback ?? h("textarea", { readonly: true, rows: 4, "aria-label": "Text to copy" });
    status.say("This page may not use the clipboard. The text is selected: press Ctrl+C, or choose Copy.");
    if (!fallback) status.element.append(box);
    box.value = text;
    box.focus();
    box.select();
  }
}

export function download(name: string, contents: BlobPart, type = "text/plain"): void {
  const href = URL.createObjectURL(new Blob([contents], { type }));
  h("a", { href, download: name }).click();
  // The download reads the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Whether a key or clipboard event belongs to a text box or a dialog, and not to the board. */
export function isElsewhere(event: Event): boolean {
  const [target] = event.composedPath();
  const typing =
    target instanceof Element && target.matches("textarea, select, input:not([type=checkbox], [type=range])");
  return typing || document.querySelector("dialog[open]") !== null;
}
