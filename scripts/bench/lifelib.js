// HashLife, native and in Chromium, beside lifelib.

import { basename } from "node:path";
import { median } from "../measure.js";
import { providePackage } from "../wheel.js";
import { requireSamePopulation } from "./peers/golly.js";
import { gollyPattern, jumpInPage, jumpNatively } from "./peers/jump.js";
import { provideLifelib, timeLifelib } from "./peers/lifelib.js";

const ROUNDS = 3;
/** Every Life pattern in Golly's HashLife folder, for 2 to this power generations: about half a second of lifelib's. */
const POWERS = {
  "broken-lines.mc": 19,
  "catacryst.mc": 23,
  "demonoid-c512-hashlife-friendly.mc.gz": 16,
  "gotts-dots.mc": 23,
  "hashlife-oddity1.mc": 15,
  "hashlife-oddity2.mc": 15,
  "hexadecimal.mc.gz": 14,
  "jagged.mc": 19,
  "jagged2.mc": 17,
  "linear-propagator-p237228340.mc.gz": 21,
  "loafer-gun-p8388608-linear.mc.gz": 16,
  "logarithmic-width.mc": 23,
  "metacatacryst.mc": 28,
  "metapixel-galaxy.mc.gz": 19,
  "metapixel-p216-gun.mc.gz": 17,
  "metapixel-parity64.mc.gz": 19,
  "mosquito5.mc": 15,
  "nick-gotts-1.mc": 18,
  "nick-gotts-2.mc": 23,
  "puzzle.mc": 15,
  "ruler.mc": 33,
  "totalperiodic.mc": 18,
  "triple-Snark-wick-extruder.rle.gz": 12,
  "unlimited-novelty.mc": 16,
  "wedge-grow.mc": 24,
};

/** @returns {Promise<import("../measure.js").Row[]>} */
export default async function lifelib() {
  provideLifelib();
  const python = await providePackage();
  /** @type {import("../measure.js").Row[]} */
  const rows = [];
  const products = [1, 1];
  for (const [name, power] of Object.entries(POWERS)) {
    const [file, generations] = [gollyPattern(`HashLife/${name}`), 2 ** power];
    /** @type {number[][]} */
    const rounds = [];
    for (let round = 0; round < ROUNDS; round++) {
      const native = jumpNatively([python, "-m", "lifelab"], file, generations);
      const theirs = timeLifelib(file, generations);
      const ours = [native, await jumpInPage(file, generations)];
      for (const { population } of ours) requireSamePopulation(name, population, theirs.population);
      rounds.push([...ours.map(({ ms }) => theirs.ms / ms), theirs.ms]);
    }
    const [native, page, ms] = [0, 1, 2].map((index) => median(rounds.map((round) => round[index])));
    [products[0], products[1]] = [products[0] * native, products[1] * page];
    const measured = `${native.toFixed(2)}× native, ${page.toFixed(2)}× in the page (of ${ms.toFixed(0)} ms)`;
    rows.push({ what: `${basename(name, ".gz")}, 2^${power} on`, measured });
  }
  const means = Object.entries({ native: 1.5, "in the page": 1.1 }).map(([where, least], index) => {
    const mean = products[index] ** (1 / rows.length);
    return {
      what: `Geometric mean, ${where}`,
      measured: `${mean.toFixed(2)}×`,
      target: `${least}× at least`,
      met: mean >= least,
    };
  });
  return [...rows, ...means];
}
