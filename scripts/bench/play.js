// A soup playing at full speed on the app's page, as it is by default, at 1920 × 1080.

import { median, withPage } from "../measure.js";
import { within } from "./peers/yardstick.js";

const SECONDS = 4;
const RUNS = 3;
/** A display's frames are never quite even, so this share of them counts as all. */
const SMOOTH = 58 / 60;

/** @param {number} side */
function play(side) {
  const keys = new URLSearchParams({ board: "o!", edges: "wrap", size: `${side}x${side}`, speed: "max" });
  const options = { path: `index.html#${keys}`, viewport: { width: 1920, height: 1080 } };
  return withPage(async (page) => {
    await page.waitForFunction(() => Reflect.get(document.querySelector("life-board") ?? {}, "universe"));
    return page.evaluate(async (seconds) => {
      const board = /** @type {any} */ (document.querySelector("life-board"));
      const nextFrame = () => new Promise(requestAnimationFrame);
      const { universe } = board;
      /** Generations a millisecond on a fresh soup. @param {() => unknown} work */
      const rateOf = async (work) => {
        board.pause();
        universe.fill(0.5, 1);
        await nextFrame();
        const start = performance.now();
        await work();
        return Number(universe.generation) / (performance.now() - start);
      };
      // The first run lets the browser optimise the wasm.
      await rateOf(() => universe.advance(500));

      // The middle gap, so that a frame dropped here does not lower the mark.
      const gaps = [];
      for (let frame = 0; frame < 31; frame++) gaps.push(-(await nextFrame()) + (await nextFrame()));
      const idleFps = 1000 / gaps.sort((a, b) => a - b)[15];

      let [frames, longestGap] = [0, 0];
      const played = await rateOf(async () => {
        board.play();
        const start = performance.now();
        for (let last = start; last - start < 1000 * seconds; frames++) {
          await nextFrame();
          longestGap = Math.max(longestGap, performance.now() - last);
          last = performance.now();
        }
      });
      const bytes = Lifelab.memory.buffer.byteLength - universe.historyBytes;
      // In short steps, which never skip ahead on finding that the soup repeats.
      const reached = universe.generation;
      const bare = await rateOf(() => {
        while (universe.generation < reached) universe.advance(960);
      });
      return { fps: frames / seconds / idleFps, longestGap, megabytes: bytes / 2 ** 20, share: played / bare };
    }, SECONDS);
  }, options);
}

export default async function playing() {
  /** @type {import("../measure.js").Row[]} */
  const rows = [];
  for (const side of [1024, 4096]) {
    const runs = [];
    for (let run = 0; run < RUNS; run++) runs.push(await play(side));
    const [fps, share] = [median(runs.map((run) => run.fps)), median(runs.map((run) => run.share))];
    const longestGap = Math.max(...runs.map((run) => run.longestGap));
    const megabytes = Math.max(...runs.map((run) => run.megabytes));
    rows.push(
      {
        what: `Life, ${side}²: share of an idle page's frames`,
        measured: `${(100 * fps).toFixed(0)}%`,
        target: `${(100 * SMOOTH).toFixed(0)}% at least`,
        met: fps >= SMOOTH,
      },
      within(50, "  longest wait for a frame", longestGap),
      {
        what: "  wasm memory beside history",
        measured: `${megabytes.toFixed(0)} MB`,
        target: "under 100 MB",
        met: megabytes < 100,
      },
      {
        what: "  share of the rate with no page",
        measured: `${(100 * share).toFixed(0)}%`,
        target: "70% at least",
        met: share >= 0.7,
      },
    );
  }
  return rows;
}
