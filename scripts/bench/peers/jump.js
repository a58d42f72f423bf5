// Lifelab's jumps from a file, with a cold store: in the page, and on the command line.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { timeCommand, withPage } from "../../measure.js";
import { provideGolly } from "../../setup/system.js";
import { Failure } from "../../shell.js";

/** @param {string} path */
export function gollyPattern(path) {
  provideGolly();
  const patterns = process.env.LIFELAB_GOLLY_PATTERNS;
  if (!patterns) throw new Failure("Golly's Patterns folder was not found. Set LIFELAB_GOLLY_PATTERNS to it.");
  return join(patterns, path);
}

/**
 * Starting and reading the file are timed apart and taken off.
 * @param {string[]} lifelab the command @param {string} file @param {number} generations
 */
export function jumpNatively(lifelab, file, generations) {
  const [whole, idle] = [generations, 0].map((count) =>
    timeCommand([...lifelab, "run", file, "-g", String(count), "-f", "summary"]),
  );
  return { ms: whole.ms - idle.ms, population: String(JSON.parse(whole.printed).population) };
}

/**
 * Jumps in a browser of its own, so that the memory is this run's and no code is warm.
 * @param {string} file @param {number} generations
 */
export function jumpInPage(file, generations) {
  return withPage((page) =>
    page.evaluate(
      async ({ base64, generations }) => {
        await Lifelab.ready;
        const universe = Lifelab.Universe.read(Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
        // The browser is still starting, on the same cores.
        await new Promise((settled) => setTimeout(settled, 1000));
        const start = performance.now();
        universe.advance(generations);
        const ms = performance.now() - start;
        return { ms, population: String(universe.population), megabytes: Lifelab.memory.buffer.byteLength / 2 ** 20 };
      },
      { base64: readFileSync(file, "base64"), generations },
    ),
  );
}
