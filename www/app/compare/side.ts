// One of the two boards, with the cells in which it differs from the other marked.

import type { Cell, Picture } from "#wasm";
import { formatNumber, h, setText } from "../../runtime/dom.ts";

/** Empty on both, alive on both, alive here and different there, and empty only here. As in compare.css. */
const LIGHT = [0xffffff, 0x8b8f98, 0xc24e00, 0xa9d3f0];
const DARK = [0x0e1014, 0x737985, 0xffb454, 0x1f5580];
const DIFFERS = 4;
/** From this many pixels a cell, differences get a shape as well as a colour. */
const MARKED_SIZE = 7;

export class Side {
  readonly element: HTMLElement;
  #index: number;
  #canvas = h("canvas", { role: "img" });
  #blocks = h("canvas");
  #title = h("b");
  #population = h("span", { class: "hint" });
  #picture: Picture | undefined;

  constructor(index: number, onpick: (cell: Cell) => void) {
    this.#index = index;
    this.element = h("figure", {}, h("figcaption", {}, this.#title, this.#population), this.#canvas);
    this.#canvas.addEventListener("click", ({ offsetX, offsetY }) => {
      if (!this.#picture) return;
      const { corner, cols, block } = this.#picture;
      const cells = (pixels: number) => BigInt(Math.floor((pixels * cols * block) / this.#canvas.clientWidth));
      onpick([corner[0] + cells(offsetY), corner[1] + cells(offsetX)]);
    });
  }

  draw(picture: Picture, title: string, dark: boolean): void {
    const { marks, cols, populations, differences } = picture;
    this.#picture = picture;
    const population = `Population ${formatNumber(populations[this.#index])}`;
    setText(this.#title, title);
    setText(this.#population, population);
    this.#canvas.ariaLabel = `${title}. ${population}. Differences from the other board: ${formatNumber(differences)}.`;

    const rows = marks.length / cols;
    const looks = marks.map((mark) => {
      const alive = (mark >> this.#index) & 1;
      return mark & DIFFERS ? 3 - alive : alive;
    });
    const colours = dark ? DARK : LIGHT;
    const image = new ImageData(cols, rows);
    const pixels = new DataView(image.data.buffer);
    looks.forEach((look, index) => {
      pixels.setUint32(4 * index, (colours[look] << 8) | 0xff);
    });
    Object.assign(this.#blocks, { width: cols, height: rows });
    this.#blocks.getContext("2d")?.putImageData(image, 0, 0);

    const shown = this.element.clientWidth / Math.max(rows, cols);
    const size = Math.max(1, Math.ceil(shown * devicePixelRatio));
    Object.assign(this.#canvas, { width: cols * size, height: rows * size });
    this.#canvas.style.width = `${shown * cols}px`;
    const context = this.#canvas.getContext("2d");
    if (!context) return;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#blocks, 0, 0, cols * size, rows * size);
    if (shown < MARKED_SIZE) return;

    context.scale(size, size);
    let grid = "";
    for (let row = 1; row < rows; row++) grid += `M0 ${row}h${cols}`;
    for (let col = 1; col < cols; col++) grid += `M${col} 0v${rows}`;
    context.lineWidth = 1 / shown;
    context.strokeStyle = "#8883";
    context.stroke(new Path2D(grid));
    context.lineWidth = 0.12;
    looks.forEach((look, index) => {
      if (look < 2) return;
      const [x, y] = [(index % cols) + 0.5, Math.floor(index / cols) + 0.5];
      context.strokeStyle = (look === 2) === dark ? "#000" : "#fff";
      context.stroke(new Path2D(`M${x - 0.28} ${y}h.56${look === 2 ? `M${x} ${y - 0.28}v.56` : ""}`));
    });
  }
}
