// Trunk's post_build hook: swaps the loose glue and wasm in its staging folder for the bundled site.

import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { gzipAsync as zopfli } from "@gfx/zopfli";
import { bundle } from "./bundle.js";
import { licences } from "./licences.js";
import { Failure, glue, main } from "./shell.js";

await main(async () => {
  const staging = process.env.TRUNK_STAGING_DIR;
  if (!staging) throw new Failure("Trunk runs this script. Use: npm run build");
  const dev = process.env.TRUNK_PROFILE !== "release";

  mkdirSync(glue, { recursive: true });
  for (const name of ["lifelab.js", "lifelab.d.ts", "lifelab_bg.wasm"]) {
    renameSync(join(staging, name), join(glue, name));
  }
  rmSync(join(staging, "lifelab_bg.wasm.d.ts"), { force: true });

  // Base64 hides repeats from a server's gzip, so the wasm is compressed before it is encoded.
  const wasm = readFileSync(join(glue, "lifelab_bg.wasm"));
  const packed = dev ? gzipSync(wasm, { level: 1 }) : await zopfli(wasm, { numiterations: 5 });
  writeFileSync(join(glue, "lifelab_bg.wasm.gz"), packed);

  // Told to inject no script, Trunk leaves its own instruction in the page.
  const page = join(staging, "index.html");
  writeFileSync(page, readFileSync(page, "utf8").replace(/\s*<link data-trunk[^>]*>/, ""));

  writeFileSync(join(staging, "licences.txt"), licences());
  await bundle(staging, { dev });
});
