// What the tests of hosting, sharing and the sample chapter have in common.

import { pathToFileURL } from "node:url";
import { test as base, expect, type Locator } from "@playwright/test";
import { serve } from "../../scripts/server.js";
import { dist } from "../../scripts/shell.js";

type Host = (options?: Parameters<typeof serve>[1]) => Promise<string>;

export const distOnDisk = `${pathToFileURL(dist).href}/`;

/** `host` serves dist/ on an origin of its own. A test fails on a page error, or a request that leaves this machine. */
export const test = base.extend<{ host: Host }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  host: async ({}, use) => {
    const sites: Awaited<ReturnType<typeof serve>>[] = [];
    await use(async (options) => {
      sites.push(await serve(dist, options));
      return sites[sites.length - 1].url;
    });
    for (const site of sites) site.close();
  },
  context: async ({ context }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    const foreign = (url: URL) => /^https?:$/.test(url.protocol) && url.hostname !== "localhost";
    await context.route(foreign, (route) => {
      faults.push(`requested ${route.request().url()}`);
      return route.abort();
    });
    await use(context);
    expect(faults).toEqual([]);
  },
});

/** A board's `json` output, once it is ready. */
export async function stateOf(board: Locator) {
  await expect(board.locator("figure")).toBeAttached();
  return board.evaluate(
    async (element: HTMLElement & { ready: Promise<void>; universe: { write(format: string): string } }) => {
      await element.ready;
      return JSON.parse(element.universe.write("json"));
    },
  );
}

/** Whether its canvas holds both light pixels and dark or strongly coloured ones. */
export function isPainted(board: Locator): Promise<boolean> {
  return board
    .locator("canvas:visible")
    .first()
    .evaluate((canvas: HTMLCanvasElement) => {
      const data = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
      const greens = Array.from(data).filter((_, index) => index % 4 === 1 && data[index + 2] === 255);
      return greens.some((green) => green < 50) && greens.some((green) => green > 200);
    });
}

/** The lesson's glider after three generations, as `[row, col, state]`. */
export const GLIDER_AT_3 = [
  [2, 2],
  [3, 3],
  [3, 4],
  [4, 2],
  [4, 3],
].map((cell) => [...cell, 1]);

/** Checks that a board shows the glider lesson at generation 0, and that its Step button runs it. */
export async function expectGliderToRun(board: Locator): Promise<void> {
  expect(await stateOf(board)).toMatchObject({ rows: 10, generation: 0, population: 5 });
  await expect.poll(() => isPainted(board)).toBe(true);
  for (let step = 0; step < 3; step++) await board.getByRole("button", { name: "Step" }).click();
  await expect.poll(() => stateOf(board)).toMatchObject({ generation: 3, cells: GLIDER_AT_3 });
}
