// Hands text and files to the user.

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { h } from "../runtime/dom.ts";
import { Button, Hint, Row, type View } from "./controls.tsx";
import { useNote } from "./status.tsx";

/** A text box becomes sluggish with more characters than this. */
export const LONGEST_SHOWN = 200_000;

/** A box of text that is handed over shows no more, as laying it out would hold up the page. */
export const LONGEST_HANDED = 20_000;

export interface Download {
  name: string;
  contents: Blob | string;
}

export function download({ name, contents }: Download, type = "text/plain"): void {
  const href = URL.createObjectURL(typeof contents === "string" ? new Blob([contents], { type }) : contents);
  h("a", { href, download: name }).click();
  // The download reads the address some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

interface Props {
  /** `action` is the label of the button that copies it. With `whole`, the value is only the start of that. */
  text?: { label: string; value: string; whole?: Blob; action: string };
  file?: Download & { action?: string };
  rows?: number;
  /** Which button stands out. */
  primary?: "text" | "file";
  children?: ComponentChildren;
}

export function Handover({ text, file, rows = 2, primary, children }: Props): View {
  const box = useRef<HTMLTextAreaElement>(null);
  const note = useNote(() => text?.value ?? file?.contents);
  const copy = async (start: string, whole?: Blob) => {
    const value = whole ? await whole.text() : start;
    try {
      await navigator.clipboard.writeText(value);
      if (box.current?.value === value.slice(0, LONGEST_HANDED)) note.say("Copied.", "good");
    } catch {
      note.say("This page may not use the clipboard. The text is selected: press Ctrl+C, or choose Copy.");
      if (box.current) box.current.value = value;
      box.current?.focus();
      box.current?.select();
    }
  };
  const save = (file: Download) => {
    download(file);
    // A sandbox drops a download without telling the page.
    if (window.origin === "null" && window.parent !== window) {
      note.say("If nothing is saved, this frame forbids downloads. Open the link in a tab of its own.");
    }
  };
  const look = (which: Props["primary"]) => (which === primary ? "primary" : undefined);
  return (
    <div class="stack handover">
      {text && (
        <label class="field">
          <span>{text.label}</span>
          <textarea
            ref={box}
            readOnly
            rows={rows}
            wrap={text.value.includes("\n") ? "off" : "soft"}
            value={text.value.slice(0, LONGEST_HANDED)}
          />
        </label>
      )}
      {text && text.value.length > LONGEST_HANDED && (
        <Hint>The box shows only the start. {text.action} takes it all.</Hint>
      )}
      <Row>
        {text && (
          <Button class={look("text")} unavailable={!text.value} onPress={() => copy(text.value, text.whole)}>
            {text.action}
          </Button>
        )}
        {file && (
          <Button class={look("file")} unavailable={!file.contents} onPress={() => save(file)}>
            {file.action ?? `Download ${file.name}`}
          </Button>
        )}
        {children}
      </Row>
      {note.view}
    </div>
  );
}
