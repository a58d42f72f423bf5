// Bundles www/ into classic scripts, which work from file:// and in sandboxed frames where modules do not.

import { createHash } from "node:crypto";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { browserslistToTargets, bundle as bundleCss } from "lightningcss";
import { writePythonRuntime } from "./python-runtime.js";
import { Failure, glueOf, root } from "./shell.js";

/** The oldest browsers with both wasm SIMD and DecompressionStream. */
const BROWSERS = ["chrome 103", "firefox 113", "safari 16.4"];
const TARGET = BROWSERS.map((browser) => browser.replace(" ", ""));

/** Entry points under www/, by the name that they get in dist/. */
const SCRIPTS = { app: "app/main.tsx", embed: "embed/main.ts", chapter: "chapter/main.ts" };
/** Files under www/ that are copied as they are, by the name that they get in dist/. */
const COPIES = {
  "lifelab.d.ts": "lifelab.d.ts",
  // A board looks for this beside its script, to tell whether the app is there.
  "lifelab.svg": "lifelab.svg",
  "embed.html": "embed/embed.html",
  "chapter.html": "chapter/chapter.html",
};

/** What the app needs to open with no network. */
const SHELL = ["index.html", "app.css", "app.js", "lifelab-full.js", "lifelab-exercise.js"];

/**
 * Resolves `name` and `name-packed` to the files in `folder`.
 * @param {string} folder @param {string} name @returns {import("esbuild").Plugin}
 */
function wasmFrom(folder, name = "#wasm") {
  const isXz = folder === glueOf(false).lean;
  const packed = join(folder, `lifelab_bg.wasm.${isXz ? "xz" : "gz"}`);
  return {
    name: "wasm",
    setup({ onResolve }) {
      onResolve({ filter: new RegExp(`^${name}$`) }, () => ({ path: join(folder, "lifelab.js") }));
      onResolve({ filter: new RegExp(`^${name}-packed$`) }, () => ({ path: packed }));
      if (isXz) onResolve({ filter: /^#unpack$/ }, () => ({ path: join(root, "www", "runtime", "unxz.ts") }));
    },
  };
}

/** Makes modules of values that the build works out. @param {Record<string, unknown>} values @returns {import("esbuild").Plugin} */
function modulesOf(values) {
  return {
    name: "values",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^#/ }, ({ path }) => (path in values ? { path, namespace: "value" } : undefined));
      onLoad({ filter: /^#/, namespace: "value" }, ({ path }) => ({
        contents: JSON.stringify(values[path]),
        loader: "json",
      }));
    },
  };
}

/** Bundles a style sheet for those browsers, to link or as text. esbuild leaves `light-dark()` as it is. @type {import("esbuild").Plugin} */
const styles = {
  name: "styles",
  setup({ onLoad }) {
    onLoad({ filter: /\.css$/ }, ({ path, with: attributes }) => {
      const { code } = bundleCss({ filename: path, targets: browserslistToTargets(BROWSERS), minify: true });
      return { contents: code, loader: attributes.type === "text" ? "text" : "css" };
    });
  },
};

/** @param {Error & { errors?: unknown }} error */
function failed(error) {
  throw error.errors ? new Failure("Bundling failed: see above.") : error;
}

/** The licences of the libraries in the runner, as a comment that travels with it. */
function runnerLicences() {
  const texts = ["acorn", "acorn-walk", "magic-string", "@jridgewell/sourcemap-codec"].map(
    (name) => `${name}\n\n${readFileSync(join(root, "node_modules", name, "LICENSE"), "utf8")}`,
  );
  return `/*! Lifelab, MIT OR Apache-2.0. It includes these libraries.\n\n${texts.join("\n")}*/`;
}

/** Writes the notebook's widgets and the runner for Node. @param {string} outdir @param {{ dev: boolean }} options */
export async function bundleForPython(outdir, { dev }) {
  const shared = { absWorkingDir: join(root, "www"), outdir, bundle: true };
  const widgets = { "widget-board": "widget/board.ts", "widget-frames": "widget/frames.ts" };
  const runner = { entryPoints: { "node-runner": "runner/node.ts" }, outExtension: { ".js": ".cjs" } };
  await Promise.all([
    build({ ...shared, entryPoints: widgets, format: "esm", target: TARGET, minify: !dev, plugins: [styles] }),
    build({ ...shared, ...runner, platform: "node", target: "node18", banner: { js: runnerLicences() } }),
  ]).catch(failed);
}

/** Writes the whole site into `outdir`. @param {string} outdir @param {{ dev: boolean }} options */
export async function bundle(outdir, { dev }) {
  const { full, lean, exam } = glueOf(dev);
  /** @type {import("esbuild").BuildOptions} */
  const shared = {
    absWorkingDir: join(root, "www"),
    outdir,
    bundle: true,
    format: "iife",
    target: TARGET,
    minify: !dev,
    loader: { ".gz": "binary", ".xz": "binary", ".svg": "dataurl", ".html": "text", ".rle": "text", ".txt": "text" },
    // The glue reads it only to fetch a wasm file, and it is always handed the bytes.
    define: { "import.meta.url": "undefined" },
    plugins: [styles],
  };
  const notice = "/*! Lifelab, MIT OR Apache-2.0. See licences.txt for what it includes. */";
  // The app on file:// cannot fetch its own script to make a self-contained copy, but a function knows its source.
  const selfCopying = {
    banner: { js: `${notice}(function lifelabScript(){` },
    footer: { js: 'globalThis[Symbol.for("lifelab.script")]??=lifelabScript})();' },
  };
  /** @param {string} name @param {string} folder */
  const player = (name, folder) => ({
    ...shared,
    entryPoints: { [name]: "lifelab.ts" },
    plugins: [styles, wasmFrom(folder)],
  });
  const exercise = async () => {
    const plugins = [styles, wasmFrom(exam, "#exam")];
    const worker = await build({ ...shared, entryPoints: ["sandbox/worker.ts"], write: false, plugins });
    const values = { "#worker": worker.outputFiles[0].text, "#python-runtime": await writePythonRuntime(outdir) };
    const entryPoints = { "lifelab-exercise": "lifelab-exercise.ts" };
    await build({ ...shared, entryPoints, plugins: [...plugins, modulesOf(values)], banner: { js: notice } });
  };
  const pages = async () => {
    const worker = await build({
      ...shared,
      entryPoints: ["app/jobs/worker.ts"],
      write: false,
      plugins: [wasmFrom(full)],
    });
    await build({
      ...shared,
      entryPoints: SCRIPTS,
      plugins: [styles, modulesOf({ "#jobs-worker": worker.outputFiles[0].text })],
    });
  };
  await Promise.all([
    exercise(),
    build({ ...player("lifelab", lean), banner: { js: notice } }),
    build({ ...player("lifelab-full", full), ...selfCopying }),
    pages(),
  ]).catch(failed);
  for (const [name, source] of Object.entries(COPIES)) {
    copyFileSync(join(root, "www", source), join(outdir, name));
  }
  for (const name of ["index.html", "licences.txt"]) copyFileSync(join(full, name), join(outdir, name));
  // A browser installs the service worker again only when its text changes.
  const hash = SHELL.reduce((hash, name) => hash.update(readFileSync(join(outdir, name))), createHash("sha256"));
  const shell = modulesOf({ "#shell": { files: SHELL, version: hash.digest("hex") } });
  await build({ ...shared, entryPoints: ["offline.ts"], plugins: [shell] }).catch(failed);
}
