// Drives the app's main board as a user would, and reads it back.

import { test as base, expect, type Page } from "@playwright/test";

export const MAIN = "main > life-board";
export const GLIDER = [
  [1, 2],
  [2, 3],
  [3, 1],
  [3, 2],
  [3, 3],
];

/** Fails any test whose page reports an error. */
export const test = base.extend({
  page: async ({ page }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await use(page);
    expect(errors).toEqual([]);
  },
});

export async function openApp(page: Page, link = "") {
  await page.goto(`index.html${link}`);
  await ready(page);
}

export async function ready(page: Page) {
  await expect(page.locator("#tabs button").first()).toBeVisible();
  await page.locator(MAIN).evaluate((board) => board.ready);
}

/** A page of course notes with this body. */
export async function openNotes(page: Page, body: string) {
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Notes</title><link rel="icon" href="data:,"><script src="lifelab.js"></script><main>${body}</main>`;
  await page.route("**/notes.html", (route) => route.fulfill({ contentType: "text/html", body: html }));
  await page.goto("notes.html");
  await page.evaluate(() =>
    Promise.allSettled([Lifelab.ready, ...Array.from(document.querySelectorAll("life-board"), (board) => board.ready)]),
  );
}

export const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

export const state = (page: Page, board = MAIN) =>
  page.locator(board).evaluate((board) => JSON.parse(board.universe.write("json")));

export const liveCells = async (page: Page, board = MAIN) =>
  (await state(page, board)).cells.map(([row, col]) => [row, col]);

export const frames = (page: Page, count = 2) =>
  page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);

/** The middle of a cell in the window. */
export async function placeOf(page: Page, row: number, col: number, board = MAIN): Promise<[number, number]> {
  await frames(page);
  return page.locator(board).evaluate(
    ({ player: { stage } }, cell) => {
      const box = stage.canvas.getBoundingClientRect();
      const scale = box.width / Number.parseFloat(stage.canvas.style.width);
      const [x, y] = stage.view.position(cell.map(BigInt)).map((at) => (at + stage.view.zoom / 2) * scale);
      return [box.left + x, box.top + y];
    },
    [row, col],
  );
}

export async function clickCell(page: Page, row: number, col: number, board = MAIN) {
  await page.mouse.click(...(await placeOf(page, row, col, board)));
}

export async function drag(page: Page, from: number[], to: number[]) {
  await page.mouse.move(...(await placeOf(page, from[0], from[1])));
  await page.mouse.down();
  await page.mouse.move(...(await placeOf(page, to[0], to[1])));
  await page.mouse.up();
}

/** The colour drawn at a point of the window, as `#rrggbb`. */
export function colourAt(page: Page, place: number[], board = MAIN) {
  return page
    .locator(`${board} canvas[part=board]`)
    .first()
    .evaluate((canvas, [x, y]) => {
      const box = canvas.getBoundingClientRect();
      const at = [((x - box.left) * canvas.width) / box.width, ((y - box.top) * canvas.height) / box.height];
      const [red, green, blue] = canvas.getContext("2d").getImageData(...at, 1, 1).data;
      return `#${((1 << 24) | (red << 16) | (green << 8) | blue).toString(16).slice(1)}`;
    }, place);
}

export const colourOf = async (page: Page, row: number, col: number, board = MAIN) =>
  colourAt(page, await placeOf(page, row, col, board), board);

/** Counts the frames drawn on any board from now on, in `window.drawn`. */
export function countDraws(page: Page) {
  return page.evaluate(() => {
    const { putImageData } = CanvasRenderingContext2D.prototype;
    Object.assign(window, { drawn: 0, copied: 0 });
    CanvasRenderingContext2D.prototype.putImageData = function (image, ...rest) {
      window.drawn++;
      if (image.data.buffer !== Lifelab.memory.buffer) window.copied++;
      return putImageData.call(this, image, ...rest);
    };
  });
}
