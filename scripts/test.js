// npm test [-- STAGE [ARGUMENT...]]: the fast stages, or any one with arguments for its tool.
// npm run test:slow passes --slow, for the slow stages and the release build. --dev keeps to the quick build.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import size from "./bench/size.js";
import { chromiumFlags } from "./chromium.js";
import { faultsInRust } from "./imports/check.js";
import { provideNodeModules } from "./setup/node.js";
import { providePython } from "./setup/python.js";
import { provideRust, provideRustLinters, provideWasmTestRunner } from "./setup/rust.js";
import {
  provideChromedriver,
  provideChromium,
  provideFirefox,
  provideGolly,
  provideHeadlessShell,
  provideJava,
  provideQuarto,
  provideWebKit,
} from "./setup/system.js";
import { dist, Failure, main, root, run, say, wasmTarget } from "./shell.js";
import { buildSite } from "./site.js";
import { providePackage } from "./wheel.js";

const FAST = ["lint", "imports", "clippy", "native", "types", "python", "e2e"];
const SLOW = ["wasm", "size", "python", "e2e", "browsers"];

const words = process.argv.slice(2);
const slow = words.includes("--slow");
const dev = !slow || words.includes("--dev");
const [chosen, ...extra] = words.filter((word) => !["--slow", "--dev"].includes(word));
/** A quick build stays out of dist/, which someone may publish. */
const site = { dev, folder: dev ? join(root, "target", "site") : dist };
const forWasm = ["--target", wasmTarget, "--no-default-features"];

/** @param {string[]} command @param {NodeJS.ProcessEnv} [env] */
function check(command, env) {
  run(command, { stdio: "inherit", env: { ...process.env, ...env } });
}

/** Tells wasm-bindgen-test which browser to start, and how. */
function webdriverSettings() {
  const file = join(root, "target", "webdriver.json");
  mkdirSync(dirname(file), { recursive: true });
  const args = [...chromiumFlags, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
  writeFileSync(file, JSON.stringify({ "goog:chromeOptions": { binary: provideChromium(), args } }));
  return file;
}

/** @type {Record<string, () => unknown>} */
const stages = {
  lint() {
    provideNodeModules();
    check(["biome", "check", "--error-on-warnings", ...extra]);
    const ruff = [providePython(), "-m", "ruff"];
    check([...ruff, "format", "--check", "--quiet"]);
    check([...ruff, "check", "--quiet"]);
  },
  imports() {
    provideNodeModules();
    provideRust();
    check(["node", "--test", "--test-reporter=dot", "scripts/imports/check.test.js"]);
    const faults = faultsInRust();
    console.log(faults.join("\n"));
    check(["biome", "lint", "--only=noImportCycles", "--error-on-warnings", "--reporter=concise"]);
    if (faults.length > 0) throw new Failure(`The Rust crates have ${faults.length} faults: see above.`);
  },
  clippy() {
    provideRust();
    provideRustLinters();
    check(["cargo", "fmt", "--all", "--check"]);
    const clippy = (/** @type {string[]} */ ...args) => check(["cargo", "clippy", ...args, "--", "-D", "warnings"]);
    clippy("--all-targets");
    clippy("--package", "lifelab-py", "--package", "lifelab-bindgen");
    clippy(...forWasm, "--package", "lifelab", "--test", "web");
    clippy(...forWasm, "--package", "lifelab-exercise");
    for (const features of ["", "app"]) clippy(...forWasm, "--package", "lifelab-wasm", "--features", features);
  },
  native() {
    provideRust();
    provideGolly();
    providePython();
    check(["cargo", "test", ...extra]);
  },
  wasm() {
    provideRust();
    provideWasmTestRunner();
    provideChromedriver();
    check(["cargo", "test", ...forWasm, "--package", "lifelab", "--test", "web", ...extra], {
      WASM_BINDGEN_TEST_WEBDRIVER_JSON: webdriverSettings(),
      WASM_BINDGEN_TEST_TIMEOUT: "300",
    });
  },
  async types() {
    // The types of the wasm come from a build.
    await buildSite(site);
    check(["tsc", "--project", "www"]);
    check(["tsc", "--project", "www/runner"]);
    check(["tsc", "--project", "scripts"]);
    check([providePython(), "-m", "mypy"]);
  },
  async python() {
    const python = providePython({ slow });
    await providePackage(site);
    provideJava();
    if (slow) provideQuarto();
    // Tests that were asked for by name all run.
    const which = slow || extra.length > 0 ? extra : ["-m", "not slow"];
    check([python, "-m", "pytest", "-q", ...which]);
  },
  async size() {
    await buildSite();
    const rows = size();
    for (const { what, measured, target } of rows) console.log(`${what}: ${measured}${target ? ` (${target})` : ""}`);
    if (rows.some((row) => row.met === false)) throw new Failure("lifelab.js is over its budget.");
  },
  async e2e() {
    const browser = slow ? provideChromium() : provideHeadlessShell();
    providePython({ slow });
    if (slow) provideQuarto();
    await (slow ? providePackage(site) : buildSite(site));
    // Tests that were asked for by name all run.
    const which = slow || extra.length > 0 ? extra : ["--grep-invert", "@slow"];
    check(["playwright", "test", "--config", "tests/e2e", ...which], {
      LIFELAB_CHROMIUM: browser,
      LIFELAB_SITE: site.folder,
    });
  },
  async browsers() {
    provideFirefox();
    const screen = provideWebKit();
    await buildSite(site);
    check([screen, "-a", "node", "--test", "--test-reporter=spec", ...extra, "tests/browsers/app.test.js"], {
      LIFELAB_SITE: site.folder,
    });
  },
};

await main(async () => {
  if (chosen && !Object.hasOwn(stages, chosen)) {
    throw new Failure(`There is no stage "${chosen}". Use one of: ${Object.keys(stages).join(", ")}.`);
  }
  const report = [];
  let failed = false;
  for (const name of chosen ? [chosen] : slow ? SLOW : FAST) {
    say(`${slow ? "npm run test:slow" : "npm test"} -- ${name}`);
    const start = Date.now();
    try {
      await stages[name]();
      report.push(`passed  ${name} (${Math.round((Date.now() - start) / 1000)} s)`);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      report.push(`FAILED  ${name}: ${error.message}`);
      failed = true;
    }
  }
  if (!slow && !chosen) {
    report.push(`Left for npm run test:slow: ${SLOW.join(", ")} (on the release build, with the tests marked @slow)`);
  }
  if (failed) throw new Failure(report.join("\n"));
  console.log(`\n${report.join("\n")}`);
});
