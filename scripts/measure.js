// What the benchmarks share.

import { cpus } from "node:os";
import { chromium } from "@playwright/test";
import { launchOptions } from "./chromium.js";
import { serve } from "./server.js";
import { provideChromium } from "./setup/system.js";
import { dist, Failure, output } from "./shell.js";

/**
 * One line of results. `met` says whether `target` was reached; a miss fails the run.
 * @typedef {{ what: string, measured: string, target?: string, met?: boolean }} Row
 */

/**
 * Runs `body` in a new Chromium on a page of the built site. The page "blank.html" holds only the app's wasm.
 * @template T
 * @param {(page: import("@playwright/test").Page, siteUrl: string) => Promise<T>} body
 * @param {{ path?: string, viewport?: { width: number, height: number }, flags?: string[],
 *   pages?: Record<string, string> }} [options]
 */
export async function withPage(body, { path = "blank.html", viewport, flags, pages } = {}) {
  const blank = '<!doctype html><title>Blank</title><script src="lifelab-full.js"></script><body>';
  const browser = await chromium.launch(launchOptions(flags));
  const site = await serve(dist, { pages: { "blank.html": blank, ...pages } });
  try {
    const page = await browser.newPage({ viewport, baseURL: site.url });
    await page.goto(path);
    return await body(page, site.url);
  } finally {
    await browser.close();
    site.close();
  }
}

/**
 * Runs a program, and gives its wall time and what it printed.
 * @param {string[]} command @param {Record<string, string>} [variables]
 */
export function timeCommand(command, variables) {
  const start = performance.now();
  const printed = output(command, { env: { ...process.env, ...variables } });
  if (printed === undefined) throw new Failure(`This command failed: ${command.join(" ")}`);
  return { ms: performance.now() - start, printed };
}

/** @param {number[]} values */
export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** The median of several runs, one after another. @param {number} runs @param {() => number | Promise<number>} measure */
export async function medianOf(runs, measure) {
  const values = [];
  for (let run = 0; run < runs; run++) values.push(await measure());
  return median(values);
}

/** Rows as a Markdown table, aligned for a terminal. @param {Row[]} rows */
export function table(rows) {
  const lines = [
    ["What", "Measured", "Target"],
    ...rows.map(({ what, measured, target = "", met }) => [
      what,
      measured,
      met === false ? `${target}: MISSED` : target,
    ]),
  ];
  const widths = lines[0].map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  lines.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  return lines.map((line) => `| ${line.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`).join("\n");
}

export function describeMachine() {
  return `${cpus().length} × ${cpus()[0]?.model}, ${output([provideChromium(), "--version"])}`;
}
