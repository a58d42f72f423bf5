// The assignments' own 48 × 48 torus, beside the first release.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withPage } from "../measure.js";
import { providePackage } from "../wheel.js";
import { FIRST_RELEASE, provideFirstRelease } from "./peers/first-release.js";
import { requireSamePopulation } from "./peers/golly.js";
import { jumpNatively } from "./peers/jump.js";
import { atLeast, race, withFolder } from "./peers/race.js";
import { runSoup, title } from "./peers/soup.js";

const ROUNDS = 5;
/** A Life soup settles, and laps are skipped only in a longer run than this. The other rule never settles. */
const LIFE = { name: "Life", rule: "B3/S23", side: 48, generations: 1400 };
const RESTLESS = { name: "B34/S34", rule: "B34/S34", side: 48, generations: 1_000_000 };

export default async function small() {
  const [first, python] = [provideFirstRelease(), await providePackage()];
  const pages = { "first.html": `<!doctype html><meta charset="utf-8"><script>${readFileSync(first.script)}</script>` };
  return withPage(
    async (page, site) => {
      const old = await /** @type {import("@playwright/test").Browser} */ (page.context().browser()).newPage();
      await old.goto(new URL("first.html", site).href);
      /** @type {import("../measure.js").Row[]} */
      const rows = [];
      for (const soup of [LIFE, RESTLESS]) {
        const [ours, theirs] = [page, old].map((it) => () => runSoup(it, soup));
        requireSamePopulation(title(soup), (await ours()).population, (await theirs()).population);
        const result = await race(
          ROUNDS,
          async () => (await ours()).ms,
          async () => (await theirs()).ms,
        );
        rows.push(atLeast(3, `${title(soup)}, in the page, against ${FIRST_RELEASE}`, result));
      }
      const long = { ...RESTLESS, generations: 5_000_000 };
      const { text } = await runSoup(page, { ...long, generations: 1000 }, "rle");
      return withFolder(async (folder) => {
        const file = join(folder, "soup.rle");
        writeFileSync(file, text);
        const [ours, theirs] = [[python, "-m", "lifelab"], [first.command]].map(
          (command) => () => jumpNatively(command, file, long.generations),
        );
        requireSamePopulation(title(long), ours().population, theirs().population);
        const result = await race(
          ROUNDS,
          async () => ours().ms,
          () => theirs().ms,
        );
        return [...rows, atLeast(3, `${title(long)}, native`, result)];
      });
    },
    { pages },
  );
}
