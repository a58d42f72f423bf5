// The entry of chapter.js: buttons in the prose that drive the boards named in their `data-boards`.

import "./chapter.css";
import type { LifeBoard } from "../player/element.ts";

for (const button of document.querySelectorAll<HTMLElement>("button[data-boards]")) {
  const { boards = "", generation = "0", play } = button.dataset;
  button.addEventListener("click", () => {
    for (const id of boards.split(" ")) {
      const board = document.getElementById(id) as LifeBoard;
      board.scrollIntoView({ block: "nearest" });
      board.pause();
      board.goTo(BigInt(generation));
      if (play !== undefined) board.play();
    }
  });
}
