// The peer for work that has none: Life in plain loops, timed in the same run. So a limit on a wait scales
// with the machine.

import { median } from "../../measure.js";

const SIDE = 256;
const GENERATIONS = 20;
/** What it takes on the machine in docs/performance.md, rounded up, where each limit is the time that it names. */
const USUAL_MS = 20;

/** @param {Uint8Array} cells @param {number} row @param {number} col */
function lives(cells, row, col) {
  let count = 0;
  for (let down = -1; down <= 1; down++) {
    for (let right = -1; right <= 1; right++) {
      count += cells[((row + down + SIDE) % SIDE) * SIDE + ((col + right + SIDE) % SIDE)];
    }
  }
  return count === 3 || count - cells[row * SIDE + col] === 3;
}

/** @param {Uint8Array} cells */
function step(cells) {
  const next = new Uint8Array(cells.length);
  for (let at = 0; at < cells.length; at++) next[at] = lives(cells, Math.floor(at / SIDE), at % SIDE) ? 1 : 0;
  return next;
}

function timeOnce() {
  let cells = Uint8Array.from({ length: SIDE * SIDE }, (_, index) => Math.imul(index, index * 40_503 + 7) >>> 31);
  const start = performance.now();
  for (let generation = 0; generation < GENERATIONS; generation++) cells = step(cells);
  return performance.now() - start;
}

/** The first runs are left out, as they are not yet compiled for speed. */
export function timeYardstick() {
  return median(Array.from({ length: 31 }, timeOnce).slice(10));
}

/**
 * A time that has just been measured, against a limit in yardsticks.
 * @param {number} usualMs the limit on the usual machine @param {string} what @param {number} ms
 * @returns {import("../../measure.js").Row}
 */
export function within(usualMs, what, ms, yardstick = timeYardstick()) {
  const [ratio, most] = [ms / yardstick, usualMs / USUAL_MS];
  const time = ms < 10_000 ? `${ms.toFixed(0)} ms` : `${(ms / 1000).toFixed(0)} s`;
  const measured = `${ratio.toFixed(ratio < 10 ? 2 : 0)} yardsticks (${time})`;
  return { what, measured, target: `${Number(most.toFixed(2))} at most`, met: ratio <= most };
}
