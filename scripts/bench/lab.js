// How long a student waits for the solver and for a check.

import { readFileSync } from "node:fs";
import { medianOf, withPage } from "../measure.js";
import { within } from "./peers/yardstick.js";

const TRANSCRIPT = new URL("../../tests/fixtures/lab/transcript-1.txt", import.meta.url);

/**
 * In the page: reads ten 100 × 100 frames from text, solves them, and gives the milliseconds.
 * @param {{ rule: string, density: number, expected: string }} work
 */
function solveInPage({ rule, density, expected }) {
  const { core } = Reflect.get(Lifelab, "internal");
  const run = core.Inquiry.ofRule("", rule, "dead", core.randomRows("100x100", density, 1), 9);
  const text = Array.from({ length: 10 }, (_, frame) => run.frame(0, frame).join("\n")).join("\n\n");
  const [start, inquiry] = [performance.now(), new core.Inquiry()];
  inquiry.observe(text);
  const found = inquiry.solve()[0].hypotheses[0].rule;
  const ms = performance.now() - start;
  for (const held of [run, inquiry]) held.free();
  if (found !== expected) throw new Error(`The solver found ${found}, not ${expected}.`);
  return ms;
}

/**
 * In the page: checks a transcript against a rule for which no bug explains it, so that all are tried.
 * @param {string} transcript
 */
function checkInPage(transcript) {
  const start = performance.now();
  const check = Reflect.get(Lifelab, "internal").core.SolutionCheck.read("B2/S34H", "wrap", transcript, {});
  const { bugs } = check.resume(Number.POSITIVE_INFINITY).report;
  check.free();
  if (bugs.length > 0) throw new Error(`The search stopped early, at ${bugs}.`);
  return performance.now() - start;
}

/** In the page: checks five 50 × 50 frames of Life, each with one cell flipped. */
function checkFramesInPage() {
  const { core } = Reflect.get(Lifelab, "internal");
  const run = core.Inquiry.ofRule("", "B3/S23", "wrap", core.randomRows("50x50", 0.35, 1), 4);
  const frames = Array.from({ length: 5 }, (_, frame) => {
    const cells = [...run.frame(0, frame).join("\n")];
    const at = 51 * (7 + 9 * frame) + 11 + 6 * frame;
    return cells.with(at, cells[at] === "1" ? "0" : "1").join("");
  });
  const start = performance.now();
  const check = core.SolutionCheck.read("B3/S23", "wrap", frames.join("\n\n"), {});
  const { verdict, bugs } = check.resume(Number.POSITIVE_INFINITY).report;
  for (const held of [run, check]) held.free();
  if (verdict !== "wrong" || bugs.length > 0) throw new Error(`The frames were ${verdict}, with ${bugs}.`);
  return performance.now() - start;
}

/** @returns {Promise<import("../measure.js").Row[]>} */
export default function lab() {
  return withPage(async (page) => {
    await page.evaluate("Lifelab.ready");
    const works = [
      { what: "a HighLife soup", rule: "B36/S23", density: 0.5, expected: "B36/S23" },
      { what: "empty, so that thousands of rules fit", rule: "B3/S23", density: 0, expected: "Majority" },
    ];
    const rows = [];
    for (const { what, ...work } of works) {
      const ms = await medianOf(5, () => page.evaluate(solveInPage, work));
      rows.push(within(1000, `Discover, ten 100² frames: ${what}`, ms));
    }
    const slow = await medianOf(5, () => page.evaluate(checkFramesInPage));
    rows.push(within(1000, "Check, five 50² frames that no bug explains", slow));
    const ms = await medianOf(5, () => page.evaluate(checkInPage, readFileSync(TRANSCRIPT, "utf8")));
    return [...rows, { what: "Check, a transcript that no bug explains", measured: `${ms.toFixed(0)} ms` }];
  });
}
