import { borrow, h } from "../../runtime/dom.ts";
import type { App } from "../app.ts";
import { core } from "../core.ts";
import { button, field, lifeBoard, row, Status, section } from "../ui.ts";
import { type Lesson, opens, prose, thingsToTry } from "./parts.ts";

const FAULTY_BOARD = "[[0, 1, 0],\n [0, 0, 2],\n [1, 1, 1]]";

function validator(app: App): HTMLElement[] {
  const status = new Status();
  const text = h("textarea", { rows: 4, spellcheck: "false" }, FAULTY_BOARD);
  const validate = () =>
    status.attempt(() => {
      const description = borrow(core.Input.read(text.value, {}), (input) => input.description);
      status.say(`Your board is valid. ${description}.`, "good");
    });
  const show = () => validate() && status.attempt(() => app.load(text.value)) && app.showBoard();
  return [
    field("Your board", text),
    row(button("Is it valid?", validate), button("Put it on the board", show)),
    status.element,
  ];
}

export const glider: Lesson = {
  id: "glider",
  label: "2 Glider",
  title: "Valid boards and a glider",
  build: (app) => [
    prose(
      "In a program, a board is a table of numbers: 1 for alive, 0 for dead. It is *valid* if every value is 0 or 1 and every row is as long as the others. This one has a fault. Find it, mend it, or paste your own.",
    ),
    ...validator(app),
    section(
      "A corner has eight neighbours too",
      prose(
        "Cells are `[row, col]`, counted from 0 at the top left. On a wrapped 5 × 5 board, five of the neighbours of `[0, 0]` lie across an edge.",
      ),
      lifeBoard({
        board: "O",
        size: "5x5",
        edges: "wrap",
        neighbours: "0,0",
        controls: "none",
        class: "small",
        caption:
          "[0, 0] is black. Its neighbours are red: [0, 1], [0, 4], [1, 0], [1, 1], [1, 4], [4, 0], [4, 1] and [4, 4].",
      }),
    ),
    section(
      "Three steps on",
      prose(
        "The *glider* takes four shapes in turn, and then has moved one cell down and one to the right. Here it is at t and at t + 3.",
      ),
      lifeBoard({ lesson: "glider", filmstrip: "0 3" }),
    ),
    thingsToTry(
      app,
      ["Press Step three times, and compare with your own program's board."],
      [
        "Predict each step first: a ring marks a birth, a cross a death.",
        "Show the marks",
        opens(app, "#lesson=glider&overlays=labels,inspector,changes"),
      ],
      [
        "After how many generations is the glider back where it began?",
        "Show me",
        opens(app, "#lesson=glider&generation=40"),
      ],
      [
        "Three steps cannot show whether your edges wrap. See what happens when they do not.",
        "Dead edges",
        opens(app, "#lesson=glider&edges=dead&autoplay=1"),
      ],
      ["Is your function right on every board?", "Check my code", () => app.show("check")],
    ),
  ],
};
