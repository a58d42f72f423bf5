// Bundles www/ into classic scripts, which work from file:// and in sandboxed frames where modules do not.

import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { Failure, glue, root } from "./shell.js";

/** The oldest browsers with both wasm SIMD and DecompressionStream. */
const BROWSERS = ["chrome103", "firefox113", "safari16.4"];

/** Entry points under www/, by the name that they get in dist/. */
const SCRIPTS = { app: "app/main.ts", embed: "embed/main.ts", chapter: "chapter/main.ts" };
/** Files under www/ that are copied as they are, by the name that they get in dist/. */
const COPIES = {
  "lifelab.d.ts": "lifelab.d.ts",
  "embed.html": "embed/embed.html",
  "chapter.html": "chapter/chapter.html",
};

/** Resolves the imports that www/bundler.d.ts declares. @type {import("esbuild").Plugin} */
const imports = {
  name: "lifelab-imports",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^#wasm-packed$/ }, () => ({ path: join(glue, "lifelab_bg.wasm.gz") }));
    onLoad({ filter: /\.css$/ }, async ({ path, with: attributes }) => {
      if (attributes.type !== "text") return undefined;
      const sheet = await build({ entryPoints: [path], bundle: true, minify: true, target: BROWSERS, write: false });
      return { contents: sheet.outputFiles[0].text.trim(), loader: "text" };
    });
  },
};

/** Writes everything but index.html into `outdir`. @param {string} outdir @param {{ dev: boolean }} options */
export async function bundle(outdir, { dev }) {
  /** @type {import("esbuild").BuildOptions} */
  const shared = {
    absWorkingDir: join(root, "www"),
    outdir,
    bundle: true,
    format: "iife",
    target: BROWSERS,
    minify: !dev,
    loader: { ".gz": "binary", ".svg": "dataurl", ".html": "text", ".py": "text", ".rle": "text", ".txt": "text" },
    // The glue reads it only to fetch a wasm file, and it is always handed the bytes.
    define: { "import.meta.url": "undefined" },
    plugins: [imports],
  };
  // A page on file:// cannot fetch its own script to make a self-contained copy, but a function knows its source.
  const selfCopying = {
    banner: {
      js: "/*! Lifelab, MIT OR Apache-2.0. See licences.txt for what it includes. */(function lifelabScript(){",
    },
    footer: { js: 'globalThis[Symbol.for("lifelab.script")]??=lifelabScript})();' },
  };
  await Promise.all([
    build({ ...shared, ...selfCopying, entryPoints: { lifelab: "lifelab.ts" } }),
    build({ ...shared, entryPoints: SCRIPTS }),
  ]).catch((error) => {
    throw error.errors ? new Failure("Bundling failed: see above.") : error;
  });
  for (const [name, source] of Object.entries(COPIES)) {
    if (existsSync(join(root, "www", source))) copyFileSync(join(root, "www", source), join(outdir, name));
  }
}
