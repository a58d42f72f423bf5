// Packages from conda-forge, through whichever client the machine has.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { attempt, cache, putFirstOnPath, say, which, windows } from "../shell.js";

/** Puts the programs of an environment in the cache, if it is there, first on PATH. @param {string} name */
export function useConda(name) {
  const folders = windows ? [".", "Library/bin"] : ["bin"];
  for (const folder of folders) putFirstOnPath(join(cache, name, folder));
}

/** Installs packages into an environment in the cache and uses it. @param {string} name @param {string[]} packages */
export function installWithConda(name, packages) {
  const client = which("micromamba", "mamba", "conda") ?? process.env.MAMBA_EXE ?? process.env.CONDA_EXE;
  if (!client) return false;
  const prefix = join(cache, name);
  const verb = existsSync(join(prefix, "conda-meta")) ? "install" : "create";
  say(`Installing ${packages.join(", ")} from conda-forge into ${prefix}`);
  if (!attempt([client, verb, "-y", "-q", "-p", prefix, "--override-channels", "-c", "conda-forge", ...packages])) {
    return false;
  }
  useConda(name);
  return true;
}
