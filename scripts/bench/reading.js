// Reading in Chromium: that time and memory grow in step with the input, and a large soup beside bgolly.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { median, timeCommand, withPage } from "../measure.js";
import { provideGolly } from "../setup/system.js";
import { Failure } from "../shell.js";
import { within } from "./peers/yardstick.js";

const RUNS = 5;
/** The side of a soup that takes about 1 MB in each format. */
const SIDES = { rle: 1150, cells: 1000, csv: 708, numpy: 577, life106: 510 };

/**
 * A 50% soup on a torus, as Lifelab writes it.
 * @param {import("@playwright/test").Page} page @param {number} side @param {string} format
 * @returns {Promise<string>}
 */
function soup(page, side, format) {
  return page.evaluate(`Lifelab.ready.then(() => {
    const universe = Lifelab.Universe.read("#size=${side}x${side}");
    universe.fill(0.5, 1);
    return universe.write("${format}");
  })`);
}

/**
 * Loads text into a universe, in a new instance of the wasm each time.
 * @param {import("@playwright/test").Page} page @param {string} text
 * @returns {Promise<{ ms: number, bytes: number, population: string }>}
 */
async function load(page, text) {
  await page.reload();
  return page.evaluate(async (text) => {
    const { Lifelab } = /** @type {any} */ (globalThis);
    await Lifelab.ready;
    const file = new TextEncoder().encode(text);
    const [before, start] = [Lifelab.memory.buffer.byteLength, performance.now()];
    const population = String(Lifelab.Universe.read(file).population);
    return { ms: performance.now() - start, bytes: Lifelab.memory.buffer.byteLength - before, population };
  }, text);
}

/** @param {import("@playwright/test").Page} page @param {string} format @param {number} side */
async function scaling(page, format, side) {
  const results = [];
  for (const scale of [1, Math.sqrt(10)]) {
    const text = await soup(page, Math.round(side * scale), format);
    const runs = [await load(page, text), await load(page, text), await load(page, text)];
    results.push({ size: text.length / 1e6, ms: median(runs.map(({ ms }) => ms)), memory: runs[0].bytes / 1e6 });
  }
  const [small, large] = results;
  const growth = Math.max(large.ms / small.ms, large.memory / small.memory) / (large.size / small.size);
  const both = (/** @type {"size" | "ms" | "memory"} */ key) => `${small[key].toFixed(0)} and ${large[key].toFixed(0)}`;
  const scales = {
    what: `Read ${format}, ${both("size")} MB`,
    measured: `${both("ms")} ms, ${both("memory")} MB; cost per byte ${growth.toFixed(1)}×`,
    target: "2× at most",
    met: growth <= 2,
  };
  const isArray = ["cells", "csv", "numpy"].includes(format);
  return isArray ? [scales, within(1000, "  30 MB at that rate", (30 * large.ms) / large.size)] : [scales];
}

/** @param {import("@playwright/test").Page} page @param {string} folder @param {string} where @param {string} text */
async function beside(page, folder, where, text) {
  const file = join(folder, "soup.rle");
  const times = [];
  writeFileSync(file, text);
  for (let run = 0; run < RUNS; run++) {
    const theirs = timeCommand([provideGolly(), "-a", "QuickLife", "-m", "0", file]);
    const ours = await load(page, text);
    if (!theirs.printed.replaceAll(",", "").trimEnd().endsWith(`: ${ours.population}`))
      throw new Failure(`Lifelab read ${ours.population} cells, and bgolly printed: ${theirs.printed}`);
    times.push({ ours: ours.ms, ratio: theirs.ms / ours.ms });
  }
  const ratio = median(times.map(({ ratio }) => ratio));
  return {
    what: `Load a 4096² soup from RLE, ${where}`,
    measured: `${ratio.toFixed(1)}× bgolly's speed (${median(times.map(({ ours }) => ours)).toFixed(0)} ms)`,
    target: "1× at least",
    met: ratio >= 1,
  };
}

/** @returns {Promise<import("../measure.js").Row[]>} */
export default function reading() {
  return withPage(async (page) => {
    const rows = [];
    for (const [format, side] of Object.entries(SIDES)) rows.push(...(await scaling(page, format, side)));
    const folder = mkdtempSync(join(tmpdir(), "lifelab-"));
    try {
      const text = await soup(page, 4096, "rle");
      rows.push(await beside(page, folder, "torus", text));
      rows.push(await beside(page, folder, "plane", text.replace(":T4096,4096", "")));
    } finally {
      rmSync(folder, { recursive: true });
    }
    return rows;
  });
}
