// States a hypothesis without code. The numbers are those of `Parts`.

import type { Parts } from "#wasm";
import { h, messageOf } from "../../runtime/dom.ts";
import { core } from "../core.ts";
import { EDGES } from "../lab/parts.ts";
import { button, field, row, select } from "../ui.ts";

const PLACES = ["Upper left", "Upper", "Upper right", "Left", "Itself", "Right", "Lower left", "Lower", "Lower right"];
const ARROWS = ["↖", "↑", "↗", "←", "self", "→", "↙", "↓", "↘"];
const ITSELF = 1 << 4;
const DECISIONS = ["Join the majority", "Join the minority", "Red if at least…", "Red if at most…", "Follow a table"];
const TIES = ["Stay as it is", "Become blue", "Become red", "Change colour"];
const [AT_LEAST, TABLE] = [2, 4];
/** A first guess that is the answer to no puzzle. */
export const FIRST_GUESS: Parts = {
  cells: 0b010_101_010,
  edges: 0,
  decision: AT_LEAST,
  tie: 0,
  threshold: 2,
  birth: 0,
  survival: 0,
};

export class HypothesisForm {
  readonly element: HTMLElement;
  #parts = { ...FIRST_GUESS };
  #updates: (() => void)[] = [];

  constructor() {
    const counts = Array.from({ length: 10 }, (_, count) => `${count}`);
    const cells = this.#toggles("cells", "Cells that a dot looks at", ARROWS, PLACES);
    const tie = this.#menu("tie", "On a tie", TIES);
    const threshold = this.#menu("threshold", "…this many are red", counts);
    const birth = this.#toggles("birth", "Blue turns red when this many are red", counts);
    const survival = this.#toggles("survival", "Red stays red when this many are red", counts);
    const menus = [this.#menu("decision", "How it decides", DECISIONS), tie, threshold];
    const edges = this.#menu(
      "edges",
      "Edges",
      EDGES.map(([, label]) => label),
    );
    const words = h("p", { class: "hypothesis-words" });
    this.#updates.push(() => {
      const { decision } = this.#parts;
      tie.hidden = decision >= AT_LEAST;
      threshold.hidden = decision < AT_LEAST || decision === TABLE;
      birth.hidden = survival.hidden = decision !== TABLE;
      try {
        words.textContent = core.describeHypothesis(this.#parts);
      } catch (error) {
        words.textContent = messageOf(error);
      }
    });
    const top = row(cells, h("div", { class: "stack menus" }, ...menus, edges));
    this.element = h("div", { class: "stack hypothesis-form" }, top, birth, survival, words);
    this.parts = FIRST_GUESS;
  }

  get parts(): Parts {
    return { ...this.#parts };
  }

  set parts(parts: Parts) {
    this.#parts = { ...parts };
    for (const update of this.#updates) update();
  }

  #menu(part: keyof Parts, label: string, choices: string[]): HTMLElement {
    const options = choices.map((choice, index): [string, string] => [`${index}`, choice]);
    const menu = select(options, (value) => {
      this.parts = { ...this.#parts, [part]: Number(value) };
    });
    this.#updates.push(() => {
      menu.value = `${this.#parts[part]}`;
    });
    return field(label, menu);
  }

  /** A button for each bit of a part. */
  #toggles(part: "cells" | "birth" | "survival", legend: string, faces: string[], names?: string[]): HTMLElement {
    const buttons = faces.map((face, bit) => {
      const flip = () => {
        this.parts = { ...this.#parts, [part]: this.#parts[part] ^ (1 << bit) };
      };
      return button(face, flip, { "aria-label": names?.[bit] });
    });
    this.#updates.push(() => {
      const { cells } = this.#parts;
      // A blue dot that looks at itself can never find every cell red.
      const most =
        [...cells.toString(2)].filter((digit) => digit === "1").length -
        Number(part === "birth" && (cells & ITSELF) > 0);
      for (const [bit, toggle] of buttons.entries()) {
        toggle.ariaPressed = String(((this.#parts[part] >> bit) & 1) === 1);
        toggle.hidden = part !== "cells" && bit > most;
      }
    });
    return h(
      "fieldset",
      {},
      h("legend", {}, legend),
      h("div", { class: part === "cells" ? "block-toggles" : "counts" }, ...buttons),
    );
  }
}
