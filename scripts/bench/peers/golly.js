// Native bgolly, as a peer and as a check on populations.

import { timeCommand } from "../../measure.js";
import { providePython } from "../../setup/python.js";
import { provideGolly } from "../../setup/system.js";
import { Failure } from "../../shell.js";

/** @typedef {{ file: string, algorithm: string, generation: number }} Job */

/** As much as Lifelab's store may take. */
const MEGABYTES = 512;

/** @param {Job} job @param {string[]} flags */
function command({ file, algorithm, generation }, flags) {
  const memory = algorithm === "QuickLife" ? [] : ["-M", String(MEGABYTES)];
  return [provideGolly(), "-a", algorithm, ...memory, ...flags, "-m", String(generation), file];
}

/** Milliseconds of stepping: starting and reading the file are timed apart and taken off. @param {Job} job */
export function timeGolly(job) {
  const quiet = ["-q", "-q"];
  return timeCommand(command(job, quiet)).ms - timeCommand(command({ ...job, generation: 0 }, quiet)).ms;
}

/** The population at the end, and the most megabytes resident, from a run that is not timed. @param {Job} job */
export function surveyGolly(job) {
  const watch = `
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))`;
  const lines = timeCommand([providePython(), "-c", watch, ...command(job, [])]).printed.split("\n");
  const [last, megabytes] = lines.slice(-2);
  return { population: last.split(":")[1].replace(/\D/g, ""), megabytes: Number(megabytes) };
}

/** @param {string} what @param {string} ours @param {string} theirs */
export function requireSamePopulation(what, ours, theirs) {
  if (ours !== theirs) throw new Failure(`${what}: Lifelab ends with ${ours} cells, and its peer with ${theirs}.`);
}
