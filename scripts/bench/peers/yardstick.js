// The peer for work that has none: Life in plain loops, timed in the same run. So a limit on a wait scales
// with the machine.

import { median } from "../../measure.js";

const SIDE = 256;
const GENERATIONS = 20;
/** What it takes on the machine in docs/performance.md, rounded up, where each limit is the time that it names. */
const USUAL_MS = 45;

function timeOnce() {
  let cells = Uint8Array.from({ length: SIDE * SIDE }, (_, index) => Math.imul(index, index * 40_503 + 7) >>> 31);
  const start = performance.now();
  for (let generation = 0; generation < GENERATIONS; generation++) {
    const next = new Uint8Array(cells.length);
    for (let row = 0; row < SIDE; row++) {
      for (let col = 0; col < SIDE; col++) {
        let count = 0;
        for (let down = -1; down <= 1; down++) {
          for (let right = -1; right <= 1; right++) {
            count += cells[((row + down + SIDE) % SIDE) * SIDE + ((col + right + SIDE) % SIDE)];
          }
        }
        next[row * SIDE + col] = Number(count === 3 || count - cells[row * SIDE + col] === 3);
      }
    }
    cells = next;
  }
  return performance.now() - start;
}

export function timeYardstick() {
  return median(Array.from({ length: 7 }, timeOnce));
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
