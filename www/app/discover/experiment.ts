// Lets the student draw a start of their own, and run the hidden rule on it.

import { h } from "../../runtime/dom.ts";
import { core } from "../core.ts";
import { numberIn, numberInput } from "../lab/parts.ts";
import { button, field, row, Status, select } from "../ui.ts";

const SIDES = Array.from({ length: 11 }, (_, index): [string, string] => [`${index + 2}`, `${index + 2}`]);
const MOVES: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}

/** A board of buttons: one stop for Tab, and arrow keys within it. */
class Sketch {
  readonly element = h("div", { class: "sketch", role: "group", "aria-label": "Start board. A pressed dot is red." });
  #dots: HTMLButtonElement[][] = [];

  get rows(): string[] {
    return this.#dots.map((dots) => dots.map((dot) => Number(dot.ariaPressed === "true")).join(""));
  }

  set rows(rows: string[]) {
    this.#dots = rows.map((line, row) => [...line].map((state, col) => this.#dot(row, col, state === "1")));
    this.element.style.setProperty("--cols", `${rows[0].length}`);
    this.element.replaceChildren(...this.#dots.flat());
  }

  #dot(row: number, col: number, red: boolean): HTMLButtonElement {
    const flip = () => {
      dot.ariaPressed = String(dot.ariaPressed !== "true");
    };
    const dot = button("", flip, {
      "aria-label": `Row ${row}, column ${col}`,
      "aria-pressed": String(red),
      tabindex: row + col === 0 ? 0 : -1,
      onfocus: () => {
        for (const other of this.#dots.flat()) other.tabIndex = other === dot ? 0 : -1;
      },
      onkeydown: (event) => {
        const move = MOVES[event.key];
        if (!move) return;
        event.preventDefault();
        this.#dots[row + move[0]]?.[col + move[1]]?.focus();
      },
    });
    return dot;
  }
}

/** `run` throws a message for the user. `shownFrame` gives the frame that is on view. */
export function experimentForm(run: (start: string[], steps: number) => void, shownFrame: () => string[]): HTMLElement {
  const [sketch, steps, status] = [new Sketch(), numberInput(3, 1, 100), new Status()];
  const draw = (source: string[]) => {
    const line = (_: unknown, row: number) =>
      (source[row] ?? "").padEnd(Number(cols.value), "0").slice(0, Number(cols.value));
    sketch.rows = Array.from({ length: Number(rows.value) }, line);
  };
  const [rows, cols] = [0, 1].map(() => select(SIDES, () => draw(sketch.rows)));
  const copy = () => {
    const frame = shownFrame();
    const fit = (length: number) => `${Math.max(2, Math.min(length, SIDES.length + 1))}`;
    [rows.value, cols.value] = [fit(frame.length), fit(frame[0].length)];
    draw(frame);
  };
  rows.value = cols.value = "7";
  draw([]);
  const body = h(
    "div",
    { class: "stack" },
    h("p", {}, "Press dots to turn them red, then see what the hidden rule does. Small, simple starts teach the most."),
    sketch.element,
    row(
      button("All blue", () => draw([])),
      button("Swap colours", () =>
        draw(sketch.rows.map((line) => line.replace(/./g, (state) => `${1 - Number(state)}`))),
      ),
      button("Random", () => draw(core.randomRows(`${rows.value}x${cols.value}`, 0.5, randomSeed()))),
      button("Copy the frame", copy),
    ),
    row(
      field("Rows", rows),
      field("Columns", cols),
      field("Steps", steps),
      button("Run it", () => status.attempt(() => run(sketch.rows, numberIn(steps, "The number of steps"))), {
        class: "primary",
      }),
    ),
    status.element,
  );
  return h("details", {}, h("summary", {}, "Run an experiment of your own"), body);
}
