// Small boards with marks on them, as SVG. A board is a string of 0 and 1 for each row.

import { h } from "../../runtime/dom.ts";

export type Cell = [row: number, col: number];

export interface Marks {
  /** Red and blue dots, not black and white squares. */
  dots?: boolean;
  wrong?: Cell[];
  /** The cell under discussion, and the cells around it that matter. */
  focus?: Cell;
  around?: Cell[];
  onpick?(cell: Cell): void;
  /** The numbers of the rows and of the columns, where the picture is part of a board. */
  numbers?: number[][];
}

/** The largest side that has room for numbers, and that is read out cell by cell. */
const NUMBERED = 16;
/** The largest side that has room for dots and grid lines. */
const DETAILED = 40;
const CLOSE_UP = 9;

function shape(tag: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

function path(kind: string, cells: Cell[], draw: string): SVGElement {
  return shape("path", { class: kind, d: cells.map(([row, col]) => `M${col} ${row}${draw}`).join("") });
}

function cellsIn(rows: string[], state: string): Cell[] {
  return rows.flatMap((line, row) => [...line].flatMap((cell, col): Cell[] => (cell === state ? [[row, col]] : [])));
}

function inWords(rows: string[], { wrong = [], numbers }: Marks): string {
  const size = `${rows.length} by ${rows[0].length}.`;
  if (Math.max(rows.length, rows[0].length) > NUMBERED) return `${size} ${wrong.length} cells are marked.`;
  const marked = wrong.length
    ? ` Marked: ${wrong.map(([row, col]) => `[${numbers?.[0][row] ?? row}, ${numbers?.[1][col] ?? col}]`).join(", ")}.`
    : "";
  return `${size} ${rows.map((line, row) => `Row ${numbers?.[0][row] ?? row}: ${[...line].join(" ")}.`).join(" ")}${marked}`;
}

function picture(caption: string, rows: string[], marks: Marks = {}): HTMLElement {
  const [height, width] = [rows.length, rows[0].length];
  const side = Math.max(height, width);
  const margin = side <= NUMBERED ? 0.35 + side / 22 : 0.1;
  const svg = shape("svg", {
    viewBox: `${-margin} ${-margin} ${width + margin + 0.1} ${height + margin + 0.1}`,
    role: "img",
    "aria-label": inWords(rows, marks),
  });
  const square = "h1v1h-1z";
  svg.append(shape("rect", { class: marks.dots && side > DETAILED ? "paper blue" : "paper", width, height }));
  if (marks.dots) svg.append(path("block", marks.around ?? [], square));
  const roundDots = marks.dots && side <= DETAILED;
  if (roundDots) {
    // A cross would hide a small dot, so a wrong one gets a tile behind it.
    svg.append(path("tile", marks.wrong ?? [], "m.04 .04h.92v.92h-.92z"));
    svg.append(path("dot-0", cellsIn(rows, "0"), "m.5 .5h0"), path("dot-1", cellsIn(rows, "1"), "m.5 .5h0"));
  } else {
    svg.append(path("live", cellsIn(rows, "1"), square));
  }
  if (!marks.dots && side <= DETAILED) {
    const lines = [
      ...rows.map((_, row) => `M0 ${row}h${width}`),
      ...[...rows[0]].map((_, col) => `M${col} 0v${height}`),
    ];
    svg.append(shape("path", { class: "lines", d: lines.join("") }));
  }
  if (side <= NUMBERED) {
    const number = (index: number, x: number, y: number) =>
      shape("text", { x, y, "font-size": margin * 0.62 }, `${index}`);
    svg.append(...rows.map((_, row) => number(marks.numbers?.[0][row] ?? row, -margin / 2, row + 0.5)));
    svg.append(...[...rows[0]].map((_, col) => number(marks.numbers?.[1][col] ?? col, col + 0.5, -margin / 2)));
  }
  const cross = "m.27 .27l.46 .46m0 -.46l-.46 .46";
  svg.append(
    path("around", marks.around ?? [], "m.1 .1h.8v.8h-.8z"),
    path("focus", marks.focus ? [marks.focus] : [], square),
  );
  if (!roundDots) svg.append(path("cross-edge", marks.wrong ?? [], cross), path("cross", marks.wrong ?? [], cross));
  svg.addEventListener("click", (event) => {
    const box = (svg.firstElementChild as Element).getBoundingClientRect();
    const row = Math.floor(((event.clientY - box.top) / box.height) * height);
    const col = Math.floor(((event.clientX - box.left) / box.width) * width);
    if (rows[row]?.[col]) marks.onpick?.([row, col]);
  });
  const kind = ["picture", marks.dots && "dots", marks.onpick && "pickable"].filter(Boolean).join(" ");
  return h("figure", { class: kind }, h("figcaption", {}, caption), svg);
}

export type Shown = [caption: string, rows: string[], marks?: Marks];

/** The rows (axis 0) or columns around the focus. They run across an edge where its neighbours do. */
function nearby(axis: number, length: number, focus: Cell, around: Cell[]): number[] {
  const [count, middle] = [Math.min(CLOSE_UP, length), focus[axis]];
  const wraps = around.some((cell) => Math.abs(cell[axis] - middle) > 1);
  const first = wraps ? middle - (count >> 1) : Math.max(0, Math.min(middle - (count >> 1), length - count));
  return Array.from({ length: count }, (_, index) => (first + index + length) % length);
}

function closeUp([, rows, marks = {}]: Shown, [down, across]: number[][]): Shown {
  const part = down.map((row) => across.map((col) => rows[row]?.[col] ?? "0").join(""));
  const moved = (cells: Cell[] = []) =>
    cells.map(([row, col]): Cell => [down.indexOf(row), across.indexOf(col)]).filter((cell) => !cell.includes(-1));
  const [wrong, around, [focus]] = [marks.wrong, marks.around, marks.focus && [marks.focus]].map(moved);
  const onpick = marks.onpick && (([row, col]: Cell) => marks.onpick?.([down[row], across[col]]));
  return ["Close up", part, { dots: marks.dots, wrong, around, focus, onpick, numbers: [down, across] }];
}

/** Boards side by side. If they are too large to count cells on, close-ups of the first one's focus follow. */
export function pictures(...boards: Shown[]): HTMLElement {
  const [[, rows, { focus, around = [] } = {}]] = boards;
  const sides = [rows.length, rows[0].length];
  const numbers =
    focus && Math.max(...sides) > NUMBERED && sides.map((side, axis) => nearby(axis, side, focus, around));
  const lines = numbers ? [boards, boards.map((board) => closeUp(board, numbers))] : [boards];
  const line = (shown: Shown[]) => h("div", { class: "pictures" }, ...shown.map((board) => picture(...board)));
  return h("div", { class: "stack" }, ...lines.map(line));
}
