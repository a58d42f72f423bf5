// The models beside NumPy, and tables and Larger than Life beside bgolly. All run natively, in the wheel.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { median, timeCommand } from "../measure.js";
import { provideGolly } from "../setup/system.js";
import { Failure, output, root } from "../shell.js";
import { providePackage } from "../wheel.js";
import { requireSamePopulation } from "./peers/golly.js";
import { within } from "./peers/yardstick.js";

const PATTERNS = process.env.LIFELAB_GOLLY_PATTERNS ?? "/usr/share/golly/Patterns";
const RULES = join(PATTERNS, "..", "Rules/");
const TABLES = {
  "Loops/Evoloop.rle": 2 ** 13,
  "Self-Rep/Devore/Devore-rep.rle": 2 ** 24,
  "WireWorld/primes.mc": 2 ** 20,
  "Other-Rules/Langtons-Ant.rle": 2 ** 30,
};

/**
 * Starting and reading the file are timed apart and taken off, for both.
 * @param {string} python @param {string} algorithm @param {string} file @param {number} generations
 */
function besideGolly(python, algorithm, file, generations) {
  const ours = (/** @type {number} */ count) =>
    timeCommand([python, "-m", "lifelab", "run", file, "--rules", RULES, "-g", String(count), "-f", "summary"]);
  const memory = algorithm === "RuleLoader" ? ["-M", "512"] : [];
  const theirs = (/** @type {number} */ count, quiet = ["-q", "-q"]) =>
    timeCommand([provideGolly(), "-a", algorithm, ...memory, ...quiet, "-s", RULES, "-m", String(count), file]);
  const printed = theirs(generations, []).printed.trim().split(":").pop() ?? "";
  requireSamePopulation(file, String(JSON.parse(ours(generations).printed).population), printed.replace(/\D/g, ""));
  const stepping = (/** @type {typeof ours} */ run) => Math.max(1, run(generations).ms - run(0).ms);
  const rounds = [0, 1, 2].map(() => [stepping(theirs), stepping(ours)]);
  return { ratio: median(rounds.map(([a, b]) => a / b)), ms: median(rounds.map(([, ms]) => ms)) };
}

/** @param {string} what @param {{ ratio: number, ms?: number }} result @param {number} least */
function row(what, { ratio, ms }, least) {
  const measured = `${ratio.toFixed(2)}×${ms ? ` (${ms.toFixed(0)} ms)` : ""}`;
  return { what, measured, target: `${least}×`, met: ratio >= least };
}

/** @returns {Promise<import("../measure.js").Row[]>} */
export default async function models() {
  const python = await providePackage();
  const printed = output([python, join(root, "scripts", "bench", "peers", "models.py")]);
  if (!printed) throw new Failure("scripts/bench/peers/models.py failed.");
  const { ratios, forests } = JSON.parse(printed);
  const folder = mkdtempSync(join(tmpdir(), "lifelab-"));
  try {
    const [soup, bugs] = [join(folder, "bugs.rle"), "#rule=R5,C0,M1,S34..58,B34..45,NM&size=512x512&density=0.5"];
    writeFileSync(soup, timeCommand([python, "-m", "lifelab", "run", bugs, "-f", "rle"]).printed);
    return [
      ...Object.entries(ratios).map(([rule, ratio]) => row(`${rule}, 1024², against NumPy`, { ratio }, 10)),
      within(5000, "1,000 forests of 100², burnt out", 1000 * forests),
      row("Bugs, 512², 1,000 on, against bgolly", besideGolly(python, "Larger than Life", soup, 1000), 3),
      ...Object.entries(TABLES).map(([path, count]) =>
        row(`${path}, 2^${Math.log2(count)} on`, besideGolly(python, "RuleLoader", join(PATTERNS, path), count), 1),
      ),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
