// The board as a link: for the user's own later use, and for the address bar.

import type { Input, Keys } from "#wasm";
import { unlessRefused } from "../../ui/outcome.ts";
import { isLarge } from "../jobs/job.ts";
import { FORMER_SIZE, player } from "./board.ts";
import { panelFor, panelKeys, written } from "./keys.ts";
import { panel, place } from "./place.ts";
import { locks } from "./tasks.ts";

/** A longer address is more than some browsers will hold. The history entry still has the board. */
const LONGEST_ADDRESS = 16_000;
const MOST_TO_PACK = 1 << 24;
const UNLOCKED = { reveal: undefined, solver: undefined };

/** Cells are packed once for each edit; the generation and the look follow as plain keys. */
let packed = { of: "", cells: "" };
/** The keys with which a run was asked for by hand. Until it is edited, they are easier to read than packed cells. */
const asked = new Map<number, string>();

export function noteAsked(input: Input): void {
  const source = written(input.sourceKeys());
  if (source) asked.set(player.universe.runId, `#${source}`);
}

/** Whether a link to the board should wait for a quieter moment. Packing a large one would stall play. */
export function isBusy(): boolean {
  const { universe, playback, cursor } = player;
  return cursor.stroking || (isLarge(universe) && playback.playing);
}

function cellsLink(): string {
  const { runId, edition, lastEditGeneration, rows, cols } = player.universe;
  const source = edition === runId && asked.get(runId);
  if (source) return source;
  const of = `${edition} ${lastEditGeneration}`;
  if (of === packed.of) return packed.cells;
  if ((rows ?? 0) * (cols ?? 0) > MOST_TO_PACK) {
    throw new Error("This board is too large to keep in the browser. Export it to keep it.");
  }
  packed = { of, cells: player.universe.linkToKeep() };
  return packed.cells;
}

/** Packs a large board that has changed, so that keeping it can be a task of its own. Says whether there was one. */
export function packAhead(): boolean {
  const before = packed;
  if (isLarge(player.universe)) unlessRefused(cellsLink);
  return packed !== before;
}

function hasLesson(link: string): boolean {
  return /[#&]lesson=/.test(link);
}

function withKeys(link: string, keys: Keys): string {
  const tail = written({ ...keys, ...(hasLesson(link) && { lesson: undefined }) });
  return link + (tail && `&${tail}`);
}

/** Throws if the board is too large. With `same`, it is for this reader to go on from. */
export function boardLink(same: boolean): string {
  const { universe, playback, settings } = player;
  const [cells, { jump }] = [cellsLink(), playback];
  // A link's own jump is part of the link. One that the user asked for may never end.
  const now = jump?.canWait ? jump.target : jump && cells !== packed.cells ? jump.from : universe.generation;
  const isPlain = now === 0n && cells !== packed.cells;
  const keys = {
    ...player.linkKeys(same),
    ...(same && settings.hidesRule && locks.peek()),
    ...(same && universe.rows === null && { [FORMER_SIZE]: universe.formerSize() }),
    caption: settings.caption || undefined,
  };
  // The address has the locks among the panel's keys.
  return withKeys(cells, { ...keys, ...(!same && UNLOCKED), generation: isPlain ? undefined : String(now) });
}

/** What is on screen, from its `#` on. `board` is a link to the main board, if there is one. */
export function addressOf(board: string | undefined): string {
  const shown = board && board.length <= LONGEST_ADDRESS && place.value?.width !== "page" ? board : undefined;
  const keys = panelKeys();
  const isImplied = panelFor(keys, !shown || hasLesson(shown)) === panel.value;
  const named = { panel: isImplied ? undefined : panel.value, ...keys };
  return shown ? withKeys(shown, named) : `#${written(named) || "panel=lessons"}`;
}
