// The npm packages of the checkout.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Failure, putFirstOnPath, root, run, say } from "../shell.js";

/** Installs what package-lock.json lists, unless that was the last thing installed. */
export function provideNodeModules() {
  if (Number.parseInt(process.versions.node, 10) < 20) {
    throw new Failure(`Lifelab needs Node 20 or later, and this is ${process.version}. Get it from nodejs.org.`);
  }
  const modules = join(root, "node_modules");
  const stamp = join(modules, ".lifelab-lock");
  const wanted = createHash("sha256")
    .update(readFileSync(join(root, "package-lock.json")))
    .digest("hex");
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== wanted) {
    say("Installing npm packages");
    // The flags undo settings inherited from an outer `npm pack --dry-run` or `npm install --global`.
    const here = ["--prefix", root, "--global=false", "--dry-run=false", "--include=dev"];
    run(["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", ...here]);
    writeFileSync(stamp, wanted);
  }
  putFirstOnPath(join(modules, ".bin"));
}
