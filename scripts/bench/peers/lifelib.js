// lifelib, the fastest peer on the plane. It compiles itself for this processor on first use, with g++.

import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { timeCommand } from "../../measure.js";
import { providePython } from "../../setup/python.js";
import { cache, output, run, say } from "../../shell.js";

const VERSION = "2.5.6";
const folder = join(cache, `lifelib-${VERSION}`);
const python = join(folder, "bin", "python");

export function provideLifelib() {
  if (output([python, "-c", 'import lifelib; lifelib.load_rules("b3s23")']) !== undefined) return;
  say(`Installing lifelib into ${folder}`);
  run([providePython(), "-m", "venv", folder]);
  run([python, "-m", "pip", "install", "-q", "numpy", `python-lifelib==${VERSION}`]);
  run([python, "-c", 'import lifelib; lifelib.load_rules("b3s23")']);
}

/** Reading the file is not timed. @param {string} file @param {number} generations */
export function timeLifelib(file, generations) {
  const script = fileURLToPath(new URL("lifelib_jump.py", import.meta.url));
  const [ms, population] = timeCommand([python, script, file, String(generations)]).printed.split(" ");
  return { ms: Number(ms), population };
}
