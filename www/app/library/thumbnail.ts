// A small picture of a pattern, in the colour of the text around it.

import { icon } from "../../runtime/dom.ts";

/** The picture is at least `smallest` cells across, so that a block is not drawn as large as a gun. */
export function thumbnail(
  rows: number,
  cols: number,
  isAlive: (row: number, col: number) => boolean,
  smallest: number,
): SVGElement {
  const side = Math.max(rows, cols, smallest);
  // Gaps between cells help to count them, until they are too fine to see.
  const size = side <= 16 ? 0.88 : 1;
  let path = "";
  for (let row = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++) {
      if (isAlive(row, col)) path += `M${col} ${row}h${size}v${size}h-${size}z`;
    }
  }
  const picture = icon(path);
  picture.setAttribute("viewBox", `${(cols - side) / 2} ${(rows - side) / 2} ${side} ${side}`);
  picture.classList.add("thumbnail");
  return picture;
}
