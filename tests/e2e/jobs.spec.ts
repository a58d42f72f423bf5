// Long jobs on a large board run in a worker, or in the page where a policy forbids workers.

import { expect, type Page } from "@playwright/test";
import { choose, MAIN, press, ready, reload } from "./board.ts";
import { download, records, siteOnDisk, test } from "./fixtures.ts";

const STRICT = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:";
/** Large enough for a worker. */
const LARGE = "#board=9$9b3o!&size=600x600&edges=dead&panel=analyse";

const universe = (page: Page, call: string) =>
  page.evaluate(`document.querySelector("${MAIN}").universe.${call}`) as Promise<string>;

async function doEveryJob(page: Page) {
  await expect(page.locator("#panel")).toContainText("What it settles into", { timeout: 20_000 });
  await expect(page.locator("#panel")).toContainText("1 × blinker");

  await page.getByText("Counts per row").click();
  await expect(page.locator("#panel")).toContainText("the population is 3.");
  await expect(page.getByRole("row", { name: "On the board" }).getByRole("cell")).toHaveText(["1", "1"]);

  await page.getByText("Sweep a parameter").click();
  await page.getByLabel("From:to:step").fill("0:2:1");
  await press(page, "Run the sweep");
  await expect(page.locator("#panel")).toContainText("A density is from 0 to 1, and not 2.");

  await choose(page, "Export this board");
  await page.getByLabel("Format").selectOption("csv");
  await expect(page.getByRole("dialog")).toContainText("The box shows the start of 720,000 characters.");
  expect((await download(page, "Download")).text === (await universe(page, 'write("csv")'))).toBe(true);
}

for (const where of ["a server", "disk"]) {
  test(`from ${where}, each job has a worker, which ends with it`, async ({ page, host }) => {
    let hired = 0;
    page.on("worker", () => hired++);
    await page.goto(`${where === "disk" ? siteOnDisk : await host()}index.html${LARGE}`);
    await doEveryJob(page);
    expect(hired).toBeGreaterThanOrEqual(4);
    await expect.poll(() => page.workers().length).toBe(0);
  });
}

test.describe(() => {
  // The browser reports the worker that it refuses.
  test.use({ allowConsoleErrors: true });

  test("under a policy that forbids workers, the page does the jobs itself", async ({ page, host }) => {
    const refusals: string[] = [];
    page.on("console", (line) => line.type() === "error" && refusals.push(line.text()));
    await page.goto(`${await host({ headers: { "content-security-policy": STRICT } })}index.html${LARGE}`);
    await doEveryJob(page);
    expect(refusals).toEqual([expect.stringContaining("worker")]);
  });
});

test("Copy takes the whole of a long export, and not only what the box shows", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("index.html#size=600x600&density=0.5");
  await ready(page);
  await choose(page, "Export this board");
  await press(page, "Copy");
  await expect(page.getByRole("dialog")).toContainText("Copied.");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied === (await universe(page, 'write("rle")'))).toBe(true);
});

test("an edit to a board too large for the tab's storage is there after a reload, and after Back", async ({ page }) => {
  await page.goto("index.html#size=2400x2400&panel=board");
  await press(page, "Random fill");
  await universe(page, "setCell(0, 0, 1 - document.querySelector('life-board').universe.getCell(0, 0))");
  const population = await universe(page, "population");
  await page.getByRole("link", { name: "Library" }).click();
  await expect.poll(async () => Object.keys(await records(page)).join()).toContain("draft:");
  await reload(page);
  expect(await universe(page, "population")).toBe(population);
  await page.goBack();
  await expect(page.getByRole("button", { name: "Random fill" })).toBeVisible();
  expect(await universe(page, "population")).toBe(population);
});

test("Share says when its box holds only the start of a link, and copies all of it", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto("index.html#size=1000x1000&density=0.5");
  await ready(page);
  await press(page, "Share");
  await expect(page.getByRole("dialog")).toContainText("The box shows only the start.");
  await expect(page.getByRole("dialog")).toContainText("A board this large has no preview.");
  await press(page, "Copy link");
  await expect(page.getByRole("dialog")).toContainText("Copied.");
  const copied = await page.evaluate(
    async () => Lifelab.Universe.read(await navigator.clipboard.readText()).population,
  );
  expect(copied).toBe(await universe(page, "population"));
});
