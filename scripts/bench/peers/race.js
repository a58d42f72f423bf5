// Timing Lifelab and a peer turn about, so that a busy machine slows both.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { median } from "../../measure.js";

/**
 * The median times in milliseconds, and the median of how many times faster ours was.
 * @param {number} rounds @param {() => Promise<number>} ours @param {() => number | Promise<number>} theirs
 */
export async function race(rounds, ours, theirs) {
  const times = [];
  for (let round = 0; round < rounds; round++) times.push([await ours(), await theirs()]);
  return {
    ours: median(times.map(([our]) => our)),
    theirs: median(times.map(([, their]) => their)),
    ratio: median(times.map(([our, their]) => their / our)),
  };
}

/** @param {Awaited<ReturnType<typeof race>>} result */
export function summary({ ours, theirs, ratio }) {
  const figure = (/** @type {number} */ value) => value.toFixed(value < 10 ? 1 : 0);
  return `${ratio < 3 ? ratio.toFixed(2) : figure(ratio)}× (${figure(ours)} ms against ${figure(theirs)})`;
}

/** @param {number} least @param {string} what @param {Awaited<ReturnType<typeof race>>} result @returns {import("../../measure.js").Row} */
export function atLeast(least, what, result) {
  return { what, measured: summary(result), target: `${least}× at least`, met: result.ratio >= least };
}

/** Lends `body` a folder for the files that peers read. @template T @param {(folder: string) => Promise<T>} body */
export async function withFolder(body) {
  const folder = mkdtempSync(join(tmpdir(), "lifelab-bench-"));
  try {
    return await body(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
