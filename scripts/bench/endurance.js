// Memory over a long play. LIFELAB_MINUTES=10 gives the long run.

import { withPage } from "../measure.js";

const MINUTES = Number(process.env.LIFELAB_MINUTES ?? 0.25);
const MB = 2 ** 20;

/** Rules under which a soup never settles, so that history and the store keep filling. */
const BOARDS = [
  { name: "1024² torus", keys: "size=1024x1024&rule=B34/S34", budget: 100 },
  { name: "plane", keys: "edges=plane&rule=B34/S34", budget: 512 + 100 },
  { name: "4096² torus, with Analyse", keys: "size=4096x4096&rule=B34/S34&panel=analyse", budget: 100 },
  { name: "4096² soup on the plane, with Analyse", keys: "size=4096x4096&panel=analyse", edges: "plane", budget: 400 },
];

/** @param {(typeof BOARDS)[0]} board @returns {Promise<import("../measure.js").Row[]>} */
function endure({ name, keys, edges, budget }) {
  const play = async (/** @type {import("@playwright/test").Page} */ page) => {
    await page.waitForSelector("#tabs a");
    const session = await page.context().newCDPSession(page);
    const heap = async () => {
      await session.send("HeapProfiler.collectGarbage");
      return (await session.send("Runtime.getHeapUsage")).usedSize / MB;
    };
    const board = page.locator("main > life-board");
    await board.evaluate((/** @type {any} */ board, edges) => {
      board.universe.fill(0.5, 1);
      if (edges) board.universe.configure({ edges });
      board.play();
    }, edges);
    await page.waitForTimeout(3000);
    const heapBefore = await heap();
    await page.waitForTimeout(MINUTES * 60_000);
    const growth = (await heap()) - heapBefore;
    const end = await board.evaluate((/** @type {any} */ { universe, playing }) => ({
      playing,
      generation: Number(universe.generation),
      history: universe.historyBytes,
      wasm: Reflect.get(globalThis, "Lifelab").memory.buffer.byteLength,
    }));
    const [history, rest] = [end.history / MB, (end.wasm - end.history) / MB];
    const what = `${name}, ${MINUTES} min at full speed`;
    return [
      {
        what: `${what}: generation`,
        measured: end.generation.toLocaleString("en-US"),
        target: "still playing",
        met: end.playing,
      },
      { what: `${what}: history`, measured: `${history.toFixed(0)} MB`, target: "64 MB at most", met: history <= 64 },
      {
        what: `${what}: other wasm memory`,
        measured: `${rest.toFixed(0)} MB`,
        target: `${budget} MB at most`,
        met: rest <= budget,
      },
      {
        what: `${what}: JS heap growth`,
        measured: `${growth.toFixed(1)} MB`,
        target: "5 MB at most",
        met: growth <= 5,
      },
    ];
  };
  return withPage(play, { path: `index.html#${keys}&speed=max` });
}

/** A long page of boards that all play, scrolled from top to bottom again and again. @returns {Promise<import("../measure.js").Row[]>} */
function manyBoards() {
  const boards = '<life-board lesson="r-pentomino" speed="60" autoplay></life-board>'.repeat(200);
  const pages = { "many.html": `<!doctype html><title>Many</title><script src="lifelab.js"></script><body>${boards}` };
  const scroll = async (/** @type {import("@playwright/test").Page} */ page) => {
    const { played, wasm } = await page.evaluate(async (minutes) => {
      const all = Array.from(document.querySelectorAll("life-board"));
      await Promise.all(all.map((board) => board.ready));
      const end = performance.now() + minutes * 60_000;
      do {
        for (const board of all) {
          board.scrollIntoView();
          await new Promise((waited) => setTimeout(waited, 60));
        }
      } while (performance.now() < end);
      return {
        played: all.filter((board) => board.universe?.generation).length,
        wasm: Lifelab.memory.buffer.byteLength,
      };
    }, MINUTES);
    const what = `200 boards, scrolled through for ${MINUTES} min`;
    return [
      { what: `${what}: boards that played`, measured: String(played), target: "200", met: played === 200 },
      // No more than one embed may spend on its store alone.
      {
        what: `${what}: wasm memory`,
        measured: `${(wasm / MB).toFixed(0)} MB`,
        target: "64 MB at most",
        met: wasm <= 64 * MB,
      },
    ];
  };
  return withPage(scroll, { path: "many.html", pages });
}

export default async function endurance() {
  // Side by side, since this measures memory and not time.
  return (await Promise.all([...BOARDS.map(endure), manyBoards()])).flat();
}
