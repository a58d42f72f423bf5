// What a page of course notes pays for its boards.

import { existsSync, readFileSync } from "node:fs";
import { median, withPage } from "../measure.js";
import { output } from "../shell.js";
import { within } from "./peers/yardstick.js";

/** @typedef {import("@playwright/test").Page} Page */

const RUNS = 5;
const LESSONS = ["r-pentomino", "glider", "emergence"];
const boards = Array.from({ length: 20 }, (_, index) => `<life-board lesson="${LESSONS[index % 3]}"></life-board>`);
// All twenty are on screen at once, so none may rest.
const pages = {
  "empty.html": "<!doctype html><title>Empty</title>",
  "notes.html": '<!doctype html><title>Notes</title><script src="lifelab.js"></script><body>',
  "twenty.html": `<!doctype html><title>Twenty</title><script src="lifelab.js"></script>
    <style>body { display: grid; grid-template-columns: repeat(5, 1fr); gap: 4px } life-board { margin: 0; --life-height: 170px }</style>
    ${boards.join("")}
    <script>painted = Promise.all([...document.querySelectorAll("life-board")].map((board) => board.ready)).then(() => performance.now())</script>`,
};
const options = { path: "empty.html", pages, viewport: { width: 1920, height: 1080 } };

/**
 * A process's memory in KiB: its heaps and its share of shared buffers. Pages of Chromium's own files are
 * left out, as their share swings with whatever other Chromium is running. Only Linux can tell them apart.
 * @param {number} id
 */
function memoryOf(id) {
  const rollup = `/proc/${id}/smaps_rollup`;
  if (!existsSync(rollup)) return Number(output(["ps", "-o", "rss=", "-p", String(id)]));
  const parts = [...readFileSync(rollup, "utf8").matchAll(/^Pss_(?:Anon|Shmem):\s+(\d+)/gm)];
  return parts.length > 0 ? parts.reduce((sum, part) => sum + Number(part[1]), 0) : Number.NaN;
}

/**
 * The megabytes of all the browser's processes, once that has held still for two seconds. A new browser
 * keeps growing for a while by itself, which must not be charged to the boards.
 * @param {Page} page
 */
async function browserMegabytes(page) {
  const browser = /** @type {import("@playwright/test").Browser} */ (page.context().browser());
  const session = await browser.newBrowserCDPSession();
  /** @type {number[]} */
  const latest = [];
  for (let second = 0; second < 30; second++) {
    await page.waitForTimeout(1000);
    await page.requestGC();
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    latest.unshift((processInfo.reduce((sum, { id }) => sum + memoryOf(id), 0) * 1024) / 1e6);
    if (latest.length > 2 && latest.slice(1, 3).every((earlier) => Math.abs(earlier - latest[0]) < 0.5)) break;
  }
  return latest[0];
}

/** @param {Page} page */
async function twentyBoards(page) {
  const blank = await browserMegabytes(page);
  await page.goto("twenty.html");
  const ms = Number(await page.evaluate("painted"));
  const megabytes = (await browserMegabytes(page)) - blank;
  const frames = await page.evaluate(async () => {
    let asked = 0;
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (task) => {
      asked++;
      return request(task);
    };
    await new Promise((waited) => setTimeout(waited, 1000));
    return asked;
  });
  return { ms, megabytes, frames };
}

/** Adds and removes boards, twenty at a time, then says what the page holds. @param {Page} page @param {number} count */
async function churn(page, count) {
  for (let added = 0; added < count; added += boards.length) {
    await page.evaluate(async (html) => {
      document.body.innerHTML = html;
      await Promise.all(Array.from(document.body.children, (board) => Reflect.get(board, "ready")));
      document.body.replaceChildren();
    }, boards.join(""));
  }
  await page.waitForTimeout(1500);
  await page.requestGC();
  await page.requestGC();
  const session = await page.context().newCDPSession(page);
  return {
    wasm: Number(await page.evaluate("Lifelab.memory.buffer.byteLength")),
    heap: (await session.send("Runtime.getHeapUsage")).usedSize,
    nodes: (await session.send("Memory.getDOMCounters")).nodes,
  };
}

/** @returns {Promise<import("../measure.js").Row[]>} */
export default async function embeds() {
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push(await withPage(twentyBoards, options));
  const painted = within(300, "20 boards: navigation to all painted", median(runs.map((run) => run.ms)));
  const megabytes = median(runs.map((run) => run.megabytes));
  const frames = Math.max(...runs.map((run) => run.frames));

  // The first boards bring in what all later ones share: compiled code, and the allocator's pages.
  const [before, after] = await withPage(async (page) => [await churn(page, 200), await churn(page, 1000)], {
    path: "notes.html",
    pages,
  });
  const [wasm, heap, nodes] = [after.wasm - before.wasm, after.heap - before.heap, after.nodes - before.nodes];
  const churned = "After adding and removing 1,000 more boards";
  return [
    painted,
    {
      what: "20 boards: browser memory (without mapped files) over a blank page",
      measured: `${megabytes.toFixed(1)} MB`,
      target: "30 MB",
      met: megabytes <= 30,
    },
    { what: "20 paused boards: frames in a second", measured: String(frames), target: "0", met: frames === 0 },
    { what: `${churned}: wasm memory`, measured: `${wasm} bytes more`, target: "0", met: wasm === 0 },
    { what: `${churned}: DOM nodes`, measured: `${nodes} more`, target: "0", met: nodes <= 0 },
    // The compiler keeps optimising, so the heap is never quite still. One leaked board holds more than 10 KB.
    {
      what: `${churned}: JS heap`,
      measured: `${(heap / 1000).toFixed(0)} KB more`,
      target: "500 KB",
      met: heap <= 500_000,
    },
  ];
}
