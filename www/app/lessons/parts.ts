// What the lessons' texts are made of.

import { type Child, h } from "../../runtime/dom.ts";
import type { App } from "../app.ts";
import { button, section } from "../ui.ts";

export interface Lesson {
  /** Its name in links. */
  id: string;
  label: string;
  title: string;
  build(app: App): Child[];
}

/** A paragraph. Text between backticks is code, and text between stars is bold. */
export function prose(text: string, tag: "p" | "li" | "span" = "p"): HTMLElement {
  const pieces = text.split(/(`[^`]+`|\*[^*]+\*)/).map((piece) => {
    const mark = ({ "`": "code", "*": "b" } as const)[piece[0] as "`" | "*"];
    return mark ? h(mark, {}, piece.slice(1, -1)) : piece;
  });
  return h(tag, {}, ...pieces);
}

type Suggestion = [text: string, label?: string, action?: () => void];

/** Things to try, some with a button that sets them up. */
export function thingsToTry(app: App, ...suggestions: Suggestion[]): HTMLElement {
  const items = suggestions.map(([text, label, action]) => {
    const item = prose(`${text} `, "li");
    if (label && action) item.append(button(label, () => app.player.attempt(action), { class: "inline" }));
    return item;
  });
  return section("Things to try", h("ol", {}, ...items));
}

/** An action that loads a link on the main board, and shows it. */
export function opens(app: App, link: string): () => void {
  return () => {
    app.load(link);
    app.showBoard();
  };
}
