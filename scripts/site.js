// Builds the site, doing as little as the changes since the last build allow.

import { createHash } from "node:crypto";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join, relative } from "node:path";
import { provideNodeModules } from "./setup/node.js";
import { provideRust } from "./setup/rust.js";
import { dist, glue, glueOf, root, run, say } from "./shell.js";

const TRUNK_INPUTS = [
  ...["core", "format", "render", "study", "wasm", "exercise"].map((name) => `crates/${name}`),
  "Cargo.toml",
  "Cargo.lock",
  ".cargo",
  "Trunk.toml",
  "index.html",
  "scripts/post-build.js",
  "scripts/licences.js",
  "scripts/snip.js",
  "www/runtime/crc-tables.js",
];

/** @param {string} path @returns {string[]} */
function filesUnder(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path).flatMap((name) => filesUnder(join(path, name)));
}

function fingerprint() {
  const hash = createHash("sha256");
  for (const file of TRUNK_INPUTS.flatMap((path) => filesUnder(join(root, path))).sort()) {
    hash.update(relative(root, file)).update(readFileSync(file));
  }
  return hash.digest("hex");
}

/**
 * A `dev` build is quick: incremental, without LTO, wasm-opt, Zopfli or minifying.
 * @param {{ dev?: boolean, folder?: string }} [options]
 */
export async function buildSite({ dev = false, folder = dist } = {}) {
  provideNodeModules();
  const { full, exam } = glueOf(dev);
  const stamp = join(full, "fingerprint");
  const wanted = fingerprint();
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) {
    // Imported late, because esbuild may have been installed only just now.
    const { bundle } = await import("./bundle.js");
    await bundle(folder, { dev });
  } else {
    provideRust();
    say(`Building ${relative(root, folder)}/${dev ? " for development" : ""}`);
    rmSync(stamp, { force: true });
    mkdirSync(folder, { recursive: true });
    // Trunk refuses NO_COLOR=1, the usual value.
    const env = { ...process.env, NO_COLOR: process.env.NO_COLOR ? "true" : undefined };
    run(["trunk", "build", "--dist", folder, ...(dev ? [] : ["--release", "--cargo-profile", "web"])], { env });
    writeFileSync(stamp, wanted);
  }
  // Where package.json tells TypeScript to find the types of "#wasm" and "#exam".
  copyFileSync(join(full, "lifelab.d.ts"), join(glue, "lifelab.d.ts"));
  copyFileSync(join(exam, "lifelab.d.ts"), join(glue, "exam.d.ts"));
}
