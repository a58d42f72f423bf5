// Arithmetic on `[row, col]` pairs.

import type { Cell } from "#wasm";

export function topLeft(a: Cell, b: Cell): Cell {
  return [a[0] < b[0] ? a[0] : b[0], a[1] < b[1] ? a[1] : b[1]];
}

export function bottomRight(a: Cell, b: Cell): Cell {
  return [a[0] > b[0] ? a[0] : b[0], a[1] > b[1] ? a[1] : b[1]];
}

/** The nearest cell on a board of that size. The plane has every cell. */
export function nearestOn({ rows, cols }: { rows: number | null; cols: number | null }, cell: Cell): Cell {
  return rows && cols ? topLeft(bottomRight(cell, [0n, 0n]), [BigInt(rows - 1), BigInt(cols - 1)]) : cell;
}
