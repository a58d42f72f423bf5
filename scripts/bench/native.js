// The bounded board in the wheel: beside the wasm, and on two threads beside one.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { timeCommand, withPage } from "../measure.js";
import { providePackage } from "../wheel.js";
import { requireSamePopulation } from "./peers/golly.js";
import { atLeast, race, withFolder } from "./peers/race.js";
import { LIFE, runSoup, title } from "./peers/soup.js";

const ROUNDS = 5;
const SCRIPT = fileURLToPath(new URL("peers/step.py", import.meta.url));

export default async function native() {
  const python = await providePackage();
  return withFolder((folder) =>
    withPage(async (page) => {
      /** Times `lifelab.step`, with its conversions from and to NumPy. @param {import("./peers/soup.js").Soup} soup */
      const timerOf = async (soup) => {
        const [file, { text, population }] = [join(folder, `${soup.side}.txt`), await runSoup(page, soup, "digits")];
        writeFileSync(file, text);
        return (/** @type {number} */ threads) => async () => {
          const variables = { RAYON_NUM_THREADS: String(threads) };
          const [ms, ours] = timeCommand([python, SCRIPT, file, String(soup.generations)], variables).printed.split(
            " ",
          );
          requireSamePopulation(title(soup), ours, population);
          return Number(ms);
        };
      };
      const large = { ...LIFE, side: 4096, generations: 2000 };
      const [inWheel, inLarge] = [await timerOf(LIFE), await timerOf(large)];
      const inPage = async () => (await runSoup(page, LIFE)).ms;
      return [
        atLeast(2, `${title(LIFE)}: one core against the wasm`, await race(ROUNDS, inWheel(1), inPage)),
        atLeast(1.6, `${title(large)}: two threads against one`, await race(ROUNDS, inLarge(2), inLarge(1))),
      ];
    }),
  );
}
