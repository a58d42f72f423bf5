// Trunk's post_build hook: swaps the loose glue and wasm in its staging folder for the bundled site.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { gzipAsync as zopfli } from "@gfx/zopfli";
import { foldCrcTables } from "../www/runtime/crc-tables.js";
import { bundle } from "./bundle.js";
import { licences } from "./licences.js";
import { provideXz } from "./setup/system.js";
import { Failure, glueOf, main, output, run, wasmTarget } from "./shell.js";
import { snipPanics } from "./snip.js";

const WASM = "lifelab_bg.wasm";
const TRUNK_LINK = /\s*<link data-trunk[^>]*>/;

/** Base64 hides repeats from a server's gzip, so the wasm is compressed first. @param {string} folder @param {boolean} dev */
async function pack(folder, dev) {
  const wasm = readFileSync(join(folder, WASM));
  if (folder === glueOf(false).lean) {
    foldCrcTables(new DataView(wasm.buffer, wasm.byteOffset, wasm.length));
    const packed = execFileSync(provideXz(), ["--check=crc32", "--lzma2=preset=9e,pb=0,dict=1MiB"], { input: wasm });
    return writeFileSync(join(folder, `${WASM}.xz`), packed);
  }
  const packed = dev ? gzipSync(wasm, { level: 1 }) : await zopfli(wasm, { numiterations: 5 });
  writeFileSync(join(folder, `${WASM}.gz`), packed);
}

/**
 * Repeats Trunk's steps for a crate, with none of its features.
 * @param {string} crate @param {string} folder @param {string} link Trunk's instruction in index.html @param {boolean} dev
 */
async function buildWasm(crate, folder, link, dev) {
  const attribute = (/** @type {string} */ name) => new RegExp(`${name}="([^"]*)"`).exec(link)?.[1] ?? "";
  const metadata = output(["cargo", "metadata", "--no-deps", "--format-version", "1"]) ?? "{}";
  const built = join(JSON.parse(metadata).target_directory, wasmTarget, dev ? "debug" : "web");
  const [compiled, wasm] = [join(built, `lifelab_${crate}.wasm`), join(folder, WASM)];
  run(["cargo", "build", "--package", `lifelab-${crate}`, "--target", wasmTarget, "--profile", dev ? "dev" : "web"]);
  run(["wasm-bindgen", "--target", "web", "--out-name", "lifelab", "--out-dir", folder, compiled]);
  const flags = [`-O${attribute("data-wasm-opt")}`, ...attribute("data-wasm-opt-params").split(" ")];
  if (folder === glueOf(false).lean)
    snipPanics(
      wasm,
      flags.filter((flag) => flag.startsWith("--enable-")),
    );
  if (!dev) run(["wasm-opt", ...flags, wasm, "-o", wasm]);
  await pack(folder, dev);
}

await main(async () => {
  const staging = process.env.TRUNK_STAGING_DIR;
  if (!staging) throw new Failure("Trunk runs this script. Use: npm run build");
  const dev = process.env.TRUNK_PROFILE !== "release";
  const { full, lean, exam } = glueOf(dev);
  mkdirSync(lean, { recursive: true });

  // Told to inject no script, Trunk leaves its own instruction in the page.
  const page = readFileSync(join(staging, "index.html"), "utf8");
  writeFileSync(join(full, "index.html"), page.replace(TRUNK_LINK, ""));
  writeFileSync(join(full, "licences.txt"), licences());

  const staged = (/** @type {string} */ name) => join(staging, name.replace("lifelab", "lifelab-wasm"));
  for (const name of ["lifelab.js", "lifelab.d.ts", WASM]) renameSync(staged(name), join(full, name));
  rmSync(staged(`${WASM}.d.ts`), { force: true });
  await pack(full, dev);
  const link = TRUNK_LINK.exec(page)?.[0] ?? "";
  if (!dev) await buildWasm("wasm", lean, link, dev);
  await buildWasm("exercise", exam, link, dev);
  await bundle(staging, { dev });
});
