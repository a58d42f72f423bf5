// HashLife in Chromium beside native bgolly, from a cold store, on patterns that come with Golly.

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { withPage } from "../measure.js";
import { provideGolly } from "../setup/system.js";
import { Failure } from "../shell.js";
import { requireSamePopulation, surveyGolly, timeGolly } from "./peers/golly.js";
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

/**
 * Jumps in a browser of its own, so that the memory is this run's and no code is warm.
 * @param {string} file @param {number} generation
 */
function run(file, generation) {
  return withPage((page) =>
    page.evaluate(
      async ({ base64, generation }) => {
        await Lifelab.ready;
        const universe = Lifelab.Universe.read(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
        const start = performance.now();
        universe.advance(BigInt(generation) - universe.generation);
        const ms = performance.now() - start;
        return { ms, population: String(universe.population), megabytes: Lifelab.memory.buffer.byteLength / 2 ** 20 };
      },
      { base64: readFileSync(file, "base64"), generation },
    ),
  );
}

export default async function plane() {
  provideGolly();
  const patterns = process.env.LIFELAB_GOLLY_PATTERNS;
  if (!patterns) throw new Failure("Golly's Patterns folder was not found. Set LIFELAB_GOLLY_PATTERNS to it.");
  /** @type {import("../measure.js").Row[]} */
  const rows = [];
  let product = 1;
  for (const { path, power } of CONTESTS) {
    const job = { file: join(patterns, path), algorithm: "HashLife", generation: 2 ** power };
    const [what, theirs] = [`${basename(path)} to 2^${power}`, surveyGolly(job)];
    let megabytes = 0;
    const timeOurs = async () => {
      const ours = await run(job.file, job.generation);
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
