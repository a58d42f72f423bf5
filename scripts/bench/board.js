// The bounded board in Chromium beside native bgolly and NumPy, on 50% soups on a torus.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { timeCommand, withPage } from "../measure.js";
import { providePython } from "../setup/python.js";
import { requireSamePopulation, surveyGolly, timeGolly } from "./peers/golly.js";
import { atLeast, race, summary, withFolder } from "./peers/race.js";
import { LIFE, runSoup, title } from "./peers/soup.js";

/**
 * @typedef {import("./peers/soup.js").Soup} Soup
 * @typedef {import("@playwright/test").Page} Page
 * @typedef {import("../measure.js").Row} Row
 */

const ROUNDS = 5;
const CONTESTS = [
  { ...LIFE, algorithm: "QuickLife", target: 60 },
  { ...LIFE, side: 4096, generations: 200, algorithm: "QuickLife", target: 20 },
  { name: "Day & Night", rule: "B3678/S34678", side: 1024, generations: 500, algorithm: "QuickLife", target: 30 },
  { name: "B2-a/S12", rule: "B2-a/S12", side: 1024, generations: 300, algorithm: "QuickLife", target: 8 },
  { name: "345/2/4", rule: "345/2/4", side: 512, generations: 100, algorithm: "Generations", target: 200 },
];

/** @param {Page} page @param {Soup} soup */
const timer = (page, soup) => async () => (await runSoup(page, soup)).ms;

/** @param {Page} page @param {string} folder @param {typeof CONTESTS[number]} contest */
async function againstGolly(page, folder, contest) {
  const { algorithm, generations, target } = contest;
  const job = { file: join(folder, "soup.rle"), algorithm, generation: generations };
  const { text, population } = await runSoup(page, contest, "rle");
  writeFileSync(job.file, text);
  requireSamePopulation(title(contest), population, surveyGolly(job).population);
  const torus = await race(ROUNDS, timer(page, contest), () => timeGolly(job));
  const what = `${title(contest)}: ${algorithm}`;
  const rows = [atLeast(target, what, torus)];
  if (contest.rule === LIFE.rule) {
    // The torus is Golly's slow case. On its plane the soup ends otherwise, so only the times compare.
    writeFileSync(job.file, text.replace(/:T\d+,\d+/, ""));
    const plane = await race(ROUNDS, timer(page, contest), () => timeGolly(job));
    rows.push({ what: `${what} on its plane`, measured: summary(plane) });
  }
  return rows;
}

/** @param {Page} page @param {string} folder @returns {Promise<Row>} */
async function againstNumPy(page, folder) {
  const [script, file] = [fileURLToPath(new URL("peers/roll.py", import.meta.url)), join(folder, "soup.txt")];
  const { text, population } = await runSoup(page, LIFE, "digits");
  writeFileSync(file, text);
  const result = await race(ROUNDS, timer(page, LIFE), () => {
    const [ms, theirs] = timeCommand([providePython(), script, file, String(LIFE.generations)]).printed.split(" ");
    requireSamePopulation("NumPy", population, theirs);
    return Number(ms);
  });
  return { what: `${title(LIFE)}: NumPy roll`, measured: summary(result) };
}

/** @param {Page} page @returns {Promise<Row>} */
async function atFullSize(page) {
  const largest = { ...LIFE, side: 16_384, generations: 100 };
  /** Milliseconds for a billion cell updates. @param {Soup} soup */
  const cost = (soup) => async () => ((await runSoup(page, soup)).ms * 1e9) / (soup.side ** 2 * soup.generations);
  const { ours, theirs, ratio } = await race(ROUNDS, cost(LIFE), cost(largest));
  return {
    what: "Life, cost per cell at 16,384² over that at 1024²",
    measured: `${ratio.toFixed(2)} (${(1000 / theirs).toFixed(0)} and ${(1000 / ours).toFixed(0)} billion cells a second)`,
    target: "1.6 at most",
    met: ratio <= 1.6,
  };
}

export default function board() {
  return withFolder((folder) =>
    withPage(async (page) => {
      const rows = [];
      for (const contest of CONTESTS) rows.push(...(await againstGolly(page, folder, contest)));
      return [...rows, await againstNumPy(page, folder), await atFullSize(page)];
    }),
  );
}
