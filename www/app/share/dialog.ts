// The Share dialog: a preview, and ready text or a file for each way to share.

import "./share.css";
import type { Player } from "../../player/player.ts";
import { h, messageOf } from "../../runtime/dom.ts";
import type { Action } from "../app.ts";
import { button, copyText, download, field, lifeBoard, openDialog, row, Status } from "../ui.ts";
import { Choices } from "./choices.ts";
import type { Look } from "./snippets.ts";
import { type Offer, WAYS, type Way } from "./ways.ts";

/** Work that ends sooner than this needs no word about it. */
const PATIENCE = 250;
const LOOK_KEYS = ["caption", "controls", "autoplay", "editable"];

/** `way=ID` among the keys opens it on that way. */
export const shareAction: Action = {
  id: "share",
  label: "Share",
  primary: true,
  open({ player }, keys) {
    // What is shared is what is on show, so that must hold still.
    player.playback.cancel();
    player.playback.stop();
    player.invalidate();
    new ShareDialog(player).choose(WAYS.find((way) => way.id === keys.way) ?? WAYS[0]);
  },
};

class ShareDialog {
  #player: Player;
  #choices: Choices;
  #way = WAYS[0];
  #tabs = new Map(WAYS.map((way) => [way, button(way.label, () => this.choose(way))]));
  #hint = h("p");
  #board = lifeBoard({ app: "" });
  #image = h("img", { alt: "" });
  #preview = h("div", { class: "share-preview", role: "group", "aria-label": "Preview" });
  #result = h("div", { class: "stack" });
  #warnings = new Status();
  #status = new Status();
  #work = new AbortController();
  /** Packing a large board is slow, and most changes of choice leave its link alone. */
  #packed = new Map<string, string>();

  constructor(player: Player) {
    this.#player = player;
    this.#choices = new Choices(player, () => this.#refresh());
    const tabs = h("div", { class: "segments", role: "group", "aria-label": "Ways to share" }, ...this.#tabs.values());
    const details = h(
      "div",
      { class: "stack" },
      this.#result,
      this.#status.element,
      this.#warnings.element,
      this.#choices.element,
    );
    const dialog = openDialog("Share", tabs, this.#hint, h("div", { class: "share-columns" }, details, this.#preview));
    dialog.classList.add("share");
    dialog.addEventListener("close", () => {
      this.#work.abort();
      URL.revokeObjectURL(this.#image.src);
    });
  }

  choose(way: Way): void {
    this.#way = way;
    for (const [other, tab] of this.#tabs) tab.ariaPressed = String(other === way);
    this.#hint.textContent = way.hint;
    this.#refresh();
  }

  #fragment = (keys: Look = {}): string => {
    const all = { ...this.#choices.linkKeys, ...keys };
    const name = JSON.stringify(all);
    const fragment = this.#packed.get(name) ?? this.#player.link(all);
    if (this.#packed.size > 3) this.#packed.clear();
    this.#packed.set(name, fragment);
    return fragment;
  };

  async #refresh(): Promise<void> {
    this.#work.abort();
    this.#work = new AbortController();
    const { signal } = this.#work;
    this.#choices.offer(this.#way.choices);
    this.#status.say("");
    // Until the new result is there, the old one must not be taken for it.
    this.#result.inert = true;
    const slow = setTimeout(() => signal.aborted || this.#status.say("Drawing the figure…"), PATIENCE);
    try {
      const offer = await this.#way.offer({
        player: this.#player,
        choices: this.#choices,
        fragment: this.#fragment,
        signal,
      });
      if (!signal.aborted) this.#show(offer);
    } catch (error) {
      if (signal.aborted) return;
      this.#result.replaceChildren();
      this.#preview.replaceChildren();
      this.#warnings.say("");
      this.#status.say(messageOf(error), "error");
    } finally {
      clearTimeout(slow);
    }
  }

  #show({ image, text, file, warnings = [] }: Offer): void {
    if (image) this.#previewImage(image.file, image.alt);
    else this.#previewBoard();
    const lines = text?.value.split("\n").length ?? 0;
    const box = h("textarea", { readonly: true, rows: lines > 2 ? 7 : 5, wrap: lines > 2 && "off" });
    box.value = text?.value ?? "";
    const actions = [
      text &&
        button(`Copy ${text.label.replace(/^(Link|Alt)/, (word) => word.toLowerCase())}`, () =>
          copyText(text.value, this.#status, box),
        ),
      image?.projects && button("Fill the screen", () => this.#project()),
      file && button(`Download ${file.name}`, () => this.#download(file.name, file.contents)),
    ].filter((action) => action instanceof HTMLElement);
    // Alt text only goes with its figure, whose download comes first.
    if (this.#way.id === "figure") actions.reverse();
    actions[0].className = "primary";
    this.#result.replaceChildren(...(text ? [field(text.label, box)] : []), row(...actions));
    this.#result.inert = false;
    this.#status.say("");
    this.#warnings.say(warnings.filter(Boolean).join("\n"));
  }

  #previewBoard(): void {
    const { look } = this.#choices;
    this.#board.setAttribute("link", this.#fragment());
    for (const key of LOOK_KEYS) {
      if (key in look) this.#board.setAttribute(key, look[key]);
      else this.#board.removeAttribute(key);
    }
    if (!this.#board.isConnected) this.#preview.replaceChildren(this.#board);
  }

  #previewImage(file: Blob, alt: string): void {
    URL.revokeObjectURL(this.#image.src);
    this.#image.src = URL.createObjectURL(file);
    this.#image.alt = alt;
    this.#preview.replaceChildren(this.#image);
  }

  #project(): void {
    openDialog("Scan to open this board", this.#image.cloneNode()).classList.add("projector");
  }

  #download(name: string, contents: Blob): void {
    download(name, contents, contents.type);
    // A sandbox drops a download without telling the page.
    if (window.origin === "null" && window.parent !== window) {
      this.#status.say("If nothing is saved, this frame forbids downloads. Open the link in a tab of its own.");
    }
  }
}
