// How the tests and the benchmarks start Chromium.

import { provideChromium } from "./setup/system.js";

/** Flags that keep it from calling home, which stalls it on a closed network. */
export const chromiumFlags = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Playwright's launch options for the machine's own Chromium. @param {string[]} [flags] */
export function launchOptions(flags = []) {
  return { executablePath: provideChromium(), args: [...chromiumFlags, ...flags] };
}
