// The longest task on the main thread, while a user goes through the app with a 4096² soup.

import { withPage } from "../measure.js";
import { timeYardstick, within } from "./peers/yardstick.js";

/** @typedef {import("@playwright/test").Page} Page @typedef {[what: string, act: () => Promise<unknown>]} Move */

const PANELS = ["board", "library", "analyse", "compare", "work", "teach", "annotate", "worksheet", "make-puzzle"];
/** The browser reports only longer tasks. */
const SHORTEST_SEEN = 50;
const SETTLE_MS = 1200;

/** @param {Page} page @param {string} edges @returns {AsyncGenerator<Move>} */
async function* moves(page, edges) {
  const button = (/** @type {string} */ name) => page.getByRole("button", { name, exact: true }).first();
  const open = (/** @type {string} */ panel) => page.evaluate(`location.hash = "panel=${panel}"`);
  const play = async () => {
    await page.evaluate('document.querySelector("life-board").play()');
    await page.waitForTimeout(2500);
    await page.evaluate('document.querySelector("life-board").pause()');
  };
  /** @param {string} name @param {string} label @returns {AsyncGenerator<Move>} */
  async function* eachChoice(name, label) {
    const menu = page.getByRole("dialog").getByRole("combobox", { name: label }).first();
    for (const choice of await menu.locator("option").allTextContents()) {
      yield [`${name}: ${choice}`, () => menu.selectOption({ label: choice })];
    }
    await page.keyboard.press("Escape");
  }
  yield ["Fill", () => button("Random fill").click()];
  if (edges === "plane") yield ["Move to the plane", () => page.getByLabel("Edges").selectOption(edges)];
  yield ["Play", play];
  yield ["Edit", () => page.evaluate('document.querySelector("life-board").universe.setCell(5, 5, 1)')];
  yield ["Share", () => button("Share").click()];
  yield* eachChoice("Share", "Share as");
  yield [
    "Export",
    () =>
      button("Menu")
        .click()
        .then(() => button("Export this board").click()),
  ];
  yield* eachChoice("Export", "Format");
  yield ["Open another board", () => page.evaluate('location.hash = "lesson=glider"')];
  yield ["Back", () => page.goBack()];
  for (const panel of PANELS) {
    yield [`Open ${panel}`, () => open(panel)];
    if (panel === "analyse") yield ["Counts", () => page.getByText("Counts per row").click()];
    if (["analyse", "compare"].includes(panel)) yield [`Play beside ${panel}`, play];
  }
}

/** @param {string} edges */
function walk(edges) {
  const options = { path: "index.html#size=4096x4096&speed=max&panel=board", viewport: { width: 1280, height: 800 } };
  return withPage(async (page) => {
    await page.waitForFunction('document.querySelector("life-board")?.universe');
    await page.waitForTimeout(SETTLE_MS);
    await page.evaluate(`tasks = [];
      new PerformanceObserver((list) => tasks.push(...list.getEntries().map((it) => it.duration))).observe({ type: "longtask" })`);
    const longest = [];
    for await (const [what, act] of moves(page, edges)) {
      await act();
      await page.waitForTimeout(SETTLE_MS);
      await page.waitForFunction('!document.querySelector("dialog [aria-busy=true]")', null, { timeout: 120_000 });
      await page.waitForTimeout(200);
      longest.push({ what, ms: Number(await page.evaluate("Math.max(0, ...tasks.splice(0))")) });
    }
    return longest;
  }, options);
}

/** @returns {Promise<import("../measure.js").Row[]>} */
export default async function freezes() {
  const [torus, yardstick, plane] = [await walk("wrap"), timeYardstick(), await walk("plane")];
  const seen = torus.filter(({ ms }) => ms > 0);
  const worst = plane.toSorted((a, b) => b.ms - a.ms).slice(0, 5);
  return [
    ...seen.map(({ what, ms }) => within(100, what, ms, yardstick)),
    { what: `${torus.length - seen.length} other moves`, measured: `under ${SHORTEST_SEEN} ms` },
    // Copying a tree of millions of scattered cells takes no deadline.
    ...worst.map(({ what, ms }) => ({ what: `The same cells on the plane: ${what}`, measured: `${ms} ms` })),
  ];
}
