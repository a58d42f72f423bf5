// HashLife in Chromium beside native bgolly, from a cold store, on patterns that come with Golly.

import { basename } from "node:path";
import { requireSamePopulation, surveyGolly, timeGolly } from "./peers/golly.js";
import { gollyPattern, jumpInPage } from "./peers/jump.js";
import { race, summary } from "./peers/race.js";

const ROUNDS = 3;
const CONTESTS = [
  { path: "HashLife/metacatacryst.mc", power: 28 },
  { path: "HashLife/linear-propagator-p237228340.mc.gz", power: 22 },
  { path: "Life/Signal-Circuitry/Turing-Machine-3-state.rle", power: 18 },
  // These two are chaotic, so there is little to remember.
  { path: "Life/Methuselahs/lidka-predecessor.rle", power: 15 },
  { path: "Life-Like/coral.rle", power: 13 },
];

export default async function plane() {
  /** @type {import("../measure.js").Row[]} */
  const rows = [];
  let product = 1;
  for (const { path, power } of CONTESTS) {
    const job = { file: gollyPattern(path), algorithm: "HashLife", generation: 2 ** power };
    const [what, theirs] = [`${basename(path)} to 2^${power}`, surveyGolly(job)];
    let megabytes = 0;
    const timeOurs = async () => {
      const ours = await jumpInPage(job.file, job.generation);
      requireSamePopulation(what, ours.population, theirs.population);
      megabytes = ours.megabytes;
      return ours.ms;
    };
    const result = await race(ROUNDS, timeOurs, () => timeGolly(job));
    product *= result.ratio;
    rows.push(
      { what, measured: summary(result) },
      {
        what: "  its memory",
        measured: `${megabytes.toFixed(0)} MB against ${theirs.megabytes.toFixed(0)}`,
        target: "twice at most",
        met: megabytes <= 2 * theirs.megabytes,
      },
    );
  }
  const mean = product ** (1 / CONTESTS.length);
  return [...rows, { what: "Geometric mean", measured: `${mean.toFixed(1)}×`, target: "1× at least", met: mean >= 1 }];
}
