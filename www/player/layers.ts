// The layers of a drawn frame, bottom to top. All lengths here are device pixels.

import type { Cell } from "#wasm";
import { viewBytes } from "../runtime/wasm.ts";

export interface Colours {
  background: string;
  dead: string;
  alive: string;
  grid: string;
  text: string;
}

/** Where the painted blocks lie on the canvas. */
export interface Frame {
  context: CanvasRenderingContext2D;
  colours: Colours;
  /** Device pixels per CSS pixel. */
  ratio: number;
  x: number;
  y: number;
  side: number;
  rows: number;
  cols: number;
}

const WILL_BE_BORN = 16;
const WILL_DIE = 32;
const FONT = "system-ui, sans-serif";

let scratch: CanvasRenderingContext2D | undefined;
let dotMask: CanvasRenderingContext2D | undefined;

export function newContext(canvas = document.createElement("canvas"), alpha = true): CanvasRenderingContext2D {
  // Software canvases spare a page of many boards a texture each, and `putImageData` an upload.
  const context = canvas.getContext("2d", { willReadFrequently: true, alpha });
  if (!context) throw new Error("This browser has no canvas left to draw on.");
  return context;
}

/** A CSS colour, laid over an opaque one, as `0xRRGGBB`. */
export function rgbOf(colour: string, beneath: string): number {
  scratch ??= newContext(undefined, false);
  for (const layer of [beneath, colour]) {
    scratch.fillStyle = layer;
    scratch.fillRect(0, 0, 1, 1);
  }
  const [red, green, blue] = scratch.getImageData(0, 0, 1, 1).data;
  return (red << 16) | (green << 8) | blue;
}

/** The whole pixels that the cells cover. */
function extent({ x, y, side, rows, cols }: Frame): [left: number, top: number, width: number, height: number] {
  return [Math.round(x), Math.round(y), Math.round(cols * side), Math.round(rows * side)];
}

/** The background, but not beneath the cells: that would cost a twentieth of the rate of play. */
export function drawSurround(frame: Frame): void {
  const { context } = frame;
  const { width, height } = context.canvas;
  const [left, top, across, down] = extent(frame);
  context.fillStyle = frame.colours.background;
  context.fillRect(0, 0, width, Math.max(top, 0));
  context.fillRect(0, top + down, width, Math.max(height - top - down, 0));
  context.fillRect(0, top, Math.max(left, 0), down);
  context.fillRect(left + across, top, Math.max(width - left - across, 0), down);
}

/** One pixel per block, straight from wasm memory, scaled up. */
export function drawCells(frame: Frame, pixelsPtr: number): void {
  const { context, rows, cols } = frame;
  scratch ??= newContext(undefined, false);
  const { canvas } = scratch;
  if (canvas.width < cols) canvas.width = cols;
  if (canvas.height < rows) canvas.height = rows;
  scratch.putImageData(new ImageData(viewBytes(pixelsPtr, rows * cols * 4), cols, rows), 0, 0);
  context.imageSmoothingEnabled = false;
  context.drawImage(canvas, 0, 0, cols, rows, ...extent(frame));
}

/** Rounds the squares by covering all but a circle of each, in one fill however many there are. */
export function roundIntoDots({ context, colours, x, y, side, rows, cols }: Frame): void {
  dotMask ??= newContext();
  const size = Math.ceil(side);
  dotMask.canvas.width = dotMask.canvas.height = size;
  dotMask.fillStyle = colours.background;
  dotMask.rect(0, 0, size, size);
  dotMask.moveTo(size * 0.9, size / 2);
  dotMask.arc(size / 2, size / 2, size * 0.4, 0, 2 * Math.PI);
  dotMask.fill("evenodd");
  const pattern = context.createPattern(dotMask.canvas, "repeat");
  pattern?.setTransform(new DOMMatrix([side / size, 0, 0, side / size, x, y]));
  context.imageSmoothingEnabled = true;
  context.fillStyle = pattern ?? "transparent";
  context.fillRect(Math.floor(x) - 1, Math.floor(y) - 1, Math.ceil(cols * side) + 3, Math.ceil(rows * side) + 3);
}

/** Every line between cells, or only the outermost. */
export function drawGrid({ context, colours, ratio, x, y, side, rows, cols }: Frame, inner: boolean): void {
  const [left, top, width] = [Math.round(x), Math.round(y), Math.max(1, Math.floor(ratio * 0.75))];
  const outside = inner ? 0 : width;
  context.fillStyle = colours.grid;
  for (let col = 0; col <= cols; col += inner ? 1 : cols) {
    context.fillRect(left + Math.round(col * side) - (col === 0 ? outside : 0), top, width, rows * side + width);
  }
  for (let row = 0; row <= rows; row += inner ? 1 : rows) {
    context.fillRect(left, top + Math.round(row * side) - (row === 0 ? outside : 0), cols * side + width, width);
  }
}

/** Numbers above and left of the board, or along the canvas's sides where the board reaches past them. */
export function drawLabels(
  { context, colours, ratio, x, y, side, rows, cols }: Frame,
  [firstRow, firstCol]: Cell,
): void {
  context.font = `${11 * ratio}px ${FONT}`;
  context.textBaseline = "middle";
  const widest = (first: bigint, count: number) =>
    Math.max(...[first, first + BigInt(count - 1)].map((number) => context.measureText(String(number)).width));
  const spacing = (room: number) => BigInt([1, 2, 5, 10, 20].find((every) => every * side >= room) ?? 50);
  const [gutterWidth, gutterHeight] = [widest(firstRow, rows) + 7 * ratio, 17 * ratio];
  const [right, bottom] = [Math.max(x, gutterWidth), Math.max(y, gutterHeight)];

  context.fillStyle = colours.background;
  if (x < gutterWidth) context.fillRect(0, 0, gutterWidth, context.canvas.height);
  if (y < gutterHeight) context.fillRect(0, 0, context.canvas.width, gutterHeight);
  context.fillStyle = colours.text;
  context.textAlign = "center";
  const everyCol = spacing(widest(firstCol, cols) + 5 * ratio);
  for (let col = 0; col < cols; col++) {
    const [number, at] = [firstCol + BigInt(col), x + (col + 0.5) * side];
    if (number % everyCol === 0n && at > right) context.fillText(String(number), at, bottom - 8 * ratio);
  }
  context.textAlign = "right";
  const everyRow = spacing(16 * ratio);
  for (let row = 0; row < rows; row++) {
    const [number, at] = [firstRow + BigInt(row), y + (row + 0.5) * side];
    if (number % everyRow === 0n && at > bottom) context.fillText(String(number), right - 4 * ratio, at);
  }
}

/** Neighbour counts, a ring where a cell is about to be born and a cross where one is about to die. */
export function drawForecast(
  { context, ratio, x, y, side, rows, cols }: Frame,
  pointers: { forecast: number; pixels: number },
  shows: { counts: boolean; changes: boolean },
): void {
  const forecast = viewBytes(pointers.forecast, rows * cols);
  const pixels = viewBytes(pointers.pixels, rows * cols * 4);
  context.font = `${Math.min(side * 0.55, 28 * ratio)}px ${FONT}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.lineWidth = Math.max(ratio, side / 12);
  forecast.forEach((byte, index) => {
    if (byte === 0 && !shows.counts) return;
    const [centreX, centreY] = [x + ((index % cols) + 0.5) * side, y + (Math.floor(index / cols) + 0.5) * side];
    const onDark = pixels[index * 4] + 2 * pixels[index * 4 + 1] < 400;
    if (shows.changes && byte & (WILL_BE_BORN | WILL_DIE)) {
      const reach = side * 0.36;
      context.beginPath();
      if (byte & WILL_BE_BORN) context.arc(centreX, centreY, reach, 0, 2 * Math.PI);
      // The cross leaves its middle free for the count.
      for (const [dx, dy] of byte & WILL_DIE
        ? [
            [1, 1],
            [1, -1],
            [-1, 1],
            [-1, -1],
          ]
        : []) {
        const inner = shows.counts ? reach * 0.55 : 0;
        context.moveTo(centreX + dx * inner, centreY + dy * inner);
        context.lineTo(centreX + dx * reach, centreY + dy * reach);
      }
      const [born, dies] = onDark ? ["#4fe0b0", "#ffab5e"] : ["#008060", "#c2410c"];
      context.strokeStyle = byte & WILL_BE_BORN ? born : dies;
      context.stroke();
    }
    if (shows.counts) {
      context.fillStyle = byte === 0 ? "#8888" : onDark ? "#fff" : "#333";
      context.fillText(String(byte & 15), centreX, centreY + side * 0.03);
    }
  });
}
