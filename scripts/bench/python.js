// The Python package: `step` beside NumPy, one check, and a class.

import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { Failure, output, root } from "../shell.js";
import { providePackage } from "../wheel.js";
import { within } from "./peers/yardstick.js";

const SAMPLES = join(root, "tests", "fixtures", "submissions", "python");
const CLASS = 200;

/** Grades the samples over and over under one assignment, so that most are wrong. @param {string} python */
function gradeClass(python) {
  const files = readdirSync(SAMPLES, { recursive: true, encoding: "utf8" }).filter((it) => /\.(py|ipynb)$/.test(it));
  const folder = mkdtempSync(join(tmpdir(), "lifelab-"));
  for (let index = 0; index < CLASS; index++) {
    const file = files[index % files.length];
    copyFileSync(join(SAMPLES, file), join(folder, `${index}-${basename(file)}`));
  }
  const start = performance.now();
  const { stdout } = spawnSync(python, ["-m", "lifelab", "grade", folder, "--jobs", "2", "--csv"], {
    encoding: "utf8",
  });
  const ms = performance.now() - start;
  rmSync(folder, { recursive: true });
  if (stdout.trim().split("\n").length !== CLASS + 1) throw new Failure("Not every submission was graded.");
  const wrong = stdout.match(/,wrong,/g)?.length;
  return within(180_000, `Grade ${CLASS} submissions on two cores, ${wrong} of them wrong`, ms);
}

/** @returns {Promise<import("../measure.js").Row[]>} */
export default async function python() {
  const program = await providePackage();
  const printed = output([program, join(root, "scripts", "bench", "peers", "python.py")]);
  if (!printed) throw new Failure("scripts/bench/peers/python.py failed.");
  const { steps, right, wrong } = JSON.parse(printed);
  const stepping = Object.entries({ 1: 2, 500: 100 }).map(([generations, least]) => {
    const [ours, ...peers] = steps[generations];
    const ratio = Math.min(...peers) / ours;
    const what = `step, 1024², ${generations} on, in ${(1000 * ours).toFixed(2)} ms, against the faster of two rolls`;
    return { what, measured: `${ratio.toFixed(1)}×`, target: `${least}×`, met: ratio >= least };
  });
  return [
    ...stepping,
    within(1000, "check, right code", 1000 * right),
    within(5000, "check, with the line", 1000 * wrong),
    gradeClass(program),
  ];
}
