// The dialog that lists the shortcuts.

import { h } from "../runtime/dom.ts";
import type { Action } from "./app.ts";
import { openDialog, section } from "./ui.ts";

const SHORTCUTS: Record<string, [keys: string, effect: string][]> = {
  Running: [
    ["Space", "Play or pause"],
    [". and ,", "Step forward and back"],
    ["Home", "Reset"],
    ["Esc", "Cancel a jump, a selection or a paste"],
  ],
  Looking: [
    ["Wheel, pinch, + and −", "Zoom"],
    ["Shift+drag, two fingers", "Pan"],
    ["F", "Fit"],
  ],
  "With the focus on the board": [
    ["Arrows", "Move the cursor, and hear about its cell"],
    ["Enter", "Draw or erase the cell, or place what you hold"],
    ["Shift+arrows", "Drag with the current tool"],
  ],
  Editing: [
    ["D, E, P", "Draw, erase, pan"],
    ["S, L, B", "Select, line, rectangle"],
    ["Ctrl+Z, Ctrl+Y", "Undo, redo"],
    ["Ctrl+A", "Select all"],
    ["Ctrl+C, Ctrl+X, Ctrl+V", "Copy, cut, paste, also to and from other Life programs"],
    ["R, H, V", "Rotate, flip left to right, flip top to bottom"],
    ["I, Delete", "Fill, clear the selection"],
  ],
};

export const helpAction: Action = {
  id: "help",
  label: "Help",
  open() {
    const groups = Object.entries(SHORTCUTS).map(([title, shortcuts]) => {
      const items = shortcuts.flatMap(([keys, effect]) => [h("dt", {}, keys), h("dd", {}, effect)]);
      return section(title, h("dl", { class: "shortcuts" }, ...items));
    });
    const chapter = h("a", { href: "chapter.html", target: "_blank" }, "a sample chapter of course notes");
    const about = h(
      "p",
      {},
      "Draw on the board and press Play. Share gives a link, a figure or a live board for your notes, as in ",
      chapter,
      ". Everything runs in this browser; nothing is sent anywhere.",
    );
    openDialog("Help and shortcuts", about, ...groups)
      .querySelector(".dialog-body")
      ?.setAttribute("tabindex", "0");
  },
};
