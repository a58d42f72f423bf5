// lifelab.js has no panic hook, so nobody could read a panic's message there. Each panic becomes a bare trap, and
// wasm-opt then drops what only led up to the messages.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { Failure, run } from "./shell.js";

/** A function's first line in Binaryen's text, and then its body. */
const PANIC =
  /^( \(func \$"?(?:core|alloc)\b\S*?(?:panicking|_fail|capacity_overflow|handle_alloc_error|handle_error|panic_).*)\n(?: {2}.*\n)+/gm;

/** @param {string} wasm a file that still has its functions' names @param {string[]} features */
export function snipPanics(wasm, features) {
  const text = `${wasm}.wat`;
  run(["wasm-dis", ...features, wasm, "-o", text]);
  const whole = readFileSync(text, "utf8");
  const snipped = whole.replace(PANIC, "$1\n  (unreachable)\n");
  if (snipped === whole) throw new Failure(`No panic was found in ${wasm}. Has Rust renamed them?`);
  writeFileSync(text, snipped);
  run(["wasm-as", "--debuginfo", ...features, text, "-o", wasm]);
  rmSync(text);
}
