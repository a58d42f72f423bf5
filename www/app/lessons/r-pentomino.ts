import { h } from "../../runtime/dom.ts";
import { lifeBoard, section } from "../ui.ts";
import { type Lesson, opens, prose, thingsToTry } from "./parts.ts";

const RULES = [
  "A live cell with *fewer than 2* live neighbours dies of loneliness.",
  "A live cell with *2 or 3* survives.",
  "A live cell with *more than 3* dies of overcrowding.",
  "A dead cell with *exactly 3* is born.",
];

export const rPentomino: Lesson = {
  id: "r-pentomino",
  label: "1 Rules",
  title: "Four rules, five cells",
  build: (app) => [
    prose("Each cell is alive or dead, and has eight neighbours. In each generation, every cell changes at once:"),
    h("ol", {}, ...RULES.map((rule) => prose(rule, "li"))),
    prose("This board starts from five cells, the *R-pentomino*, and takes hundreds of generations to calm down."),
    lifeBoard({ lesson: "r-pentomino", filmstrip: "0-5", view: "6,6,8,8", overlays: "none", theme: "auto" }),
    section(
      "The edges wrap",
      prose(
        "The 48 × 48 board is a torus: what leaves one side comes back on the other. The remainder operator does that. The row above row `r` is `(r - 1) % 48`, so above row 0 lies row 47, and below row 47 lies `48 % 48`, which is row 0.",
      ),
      prose("In C, Java and JavaScript, `-1 % 48` is −1. There, write `(r + 47) % 48`."),
    ),
    thingsToTry(
      app,
      [
        "Work out generation 1 by hand from the neighbour counts, then press Step.",
        "Show the counts",
        opens(app, "#lesson=r-pentomino&view=6,6,9,9&overlays=labels,inspector,counts"),
      ],
      ["Point at a cell in row 0. Where are its neighbours?"],
      [
        "Check your own program: generation 100 has 109 live cells.",
        "Go there",
        opens(app, "#lesson=r-pentomino&generation=100"),
      ],
      ["From generation 477 the board only blinks. Reset, add one cell, and see how much that changes."],
      [
        "With no edges in its way, it settles at generation 1,103, with 116 cells and six gliders flying off.",
        "Set it free",
        () => {
          opens(app, "#lesson=r-pentomino&edges=plane&follow=1&speed=120&autoplay=1")();
          app.player.playback.stopAt = 1103n;
        },
      ],
    ),
  ],
};
