// The sample chapter, and the claims that its prose makes.

import AxeBuilder from "@axe-core/playwright";
import { expect, type Locator } from "@playwright/test";
import { distOnDisk, isPainted, stateOf, test } from "./hosting.ts";

/** The cells of a board at a generation. */
async function cellsAt(board: Locator, generation: number): Promise<number[][]> {
  await board.evaluate((element: HTMLElement & { goTo(to: number): void }, to) => element.goTo(to), generation);
  await expect.poll(() => stateOf(board)).toMatchObject({ generation });
  return (await stateOf(board)).cells;
}

test("every board paints from file://, fits a phone, and passes axe", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 720 });
  await page.goto(`${distOnDisk}chapter.html`);
  const boards = await page.locator("life-board").all();
  expect(boards).toHaveLength(11);
  for (const board of boards) await expect.poll(() => isPainted(board)).toBe(true);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  expect(await page.locator("body").ariaSnapshot()).not.toMatch(/majority/i);
});

test("the boards do what the prose says", async ({ page }) => {
  await page.goto("chapter.html");
  const figure = (number: number) => page.locator("life-board").nth(number - 1);
  for (const [number, period] of [
    [2, 2],
    [3, 1],
    [4, 3],
    [8, 32],
  ]) {
    const start = await cellsAt(figure(number), 0);
    expect(await cellsAt(figure(number), period), `figure ${number}`).toEqual(start);
  }
  expect(await cellsAt(figure(7), 40)).toEqual([
    [6, 6, 1],
    [6, 7, 1],
    [7, 6, 1],
    [7, 7, 1],
  ]);
  expect(await cellsAt(figure(10), 60)).toHaveLength(36 + 2 * 5);

  await page.getByRole("button", { name: "Go to generation 1,103" }).click();
  await expect.poll(() => stateOf(figure(9))).toMatchObject({ generation: 1103, population: 116 });
  await page.getByRole("button", { name: "Play both" }).click();
  for (const number of [7, 8]) await expect(figure(number).getByRole("button", { name: "Pause" })).toBeVisible();
});

test("the app links to it", async ({ page }) => {
  await page.goto("index.html");
  await page.getByRole("button", { name: "Help" }).click();
  const [chapter] = await Promise.all([
    page.waitForEvent("popup"),
    page.getByRole("link", { name: /sample chapter/ }).click(),
  ]);
  await expect(chapter.getByRole("heading", { level: 1 })).toHaveText("Simple rules, surprising worlds");
});
