// What becomes of the board. It is worked out while the panel is open, or while play is to stop where it settles.

import { computed, effect, signal, untracked } from "@preact/signals";
import type { Identity } from "#wasm";
import { type Outcome, outcomeOf } from "../../ui/outcome.ts";
import { requestWork } from "../core.ts";
import { isLarge, Job } from "../jobs/job.ts";
import type { Turn } from "../jobs/recipes.ts";
import { element, generation, goTo, player, playing, start } from "../state/board.ts";
import { panel } from "../state/place.ts";

const FURTHER = 4;

interface Fate {
  /** The start that it is true of. */
  of: string;
  identity?: Identity;
  error?: string;
  /** The error only says that there is no telling, for such a rule or such edges. */
  isUnknowable?: boolean;
  /** How far the search has got. */
  reached?: bigint;
}

export const stopsWhenSettled = signal(false);

const latest = signal<Fate>({ of: "" });
export const fate = computed<Fate>(() => (latest.value.of === start.value ? latest.value : { of: start.value }));

const isWanted = computed(() => panel.value === "analyse" || stopsWhenSettled.value);
let search: { of: string; job: Job<"identify"> } | undefined;
/** The generation that play set out from. Play that begins on a settled board is left to run. */
let playedFrom = -1n;

function dropSearch(): void {
  search?.job.free();
  search = undefined;
}

function hear(of: string, { value, error, ...refusal }: Outcome<Turn<Identity>>): void {
  // The answer is final, and the search's engine may be large.
  if (!value || value.output?.from_generation !== undefined) dropSearch();
  const isUnknowable = "cause" in refusal && (refusal.cause as { code?: string }).code === "unsupported-rule";
  latest.value = { of, identity: value?.output, error, isUnknowable, reached: value?.progress as bigint | undefined };
}

function beginSearch(): false {
  const [{ of, identity, error }, { universe }] = [fate.peek(), player];
  if (identity || error || !isWanted.peek()) return false;
  const link = isLarge(universe) ? () => universe.linkToStart() : undefined;
  const begun = outcomeOf(() => {
    search ??= { of, job: new Job({ name: "identify", plan: undefined, universe, link }, (turn) => hear(of, turn)) };
    search.job.resume();
  });
  if (begun.error !== undefined) hear(of, begun);
  return false;
}

export function searchFurther(): void {
  search?.job.resume(FURTHER);
  latest.value = { ...latest.peek(), identity: undefined };
}

effect(() => {
  const { of, identity } = fate.value;
  if (of !== search?.of) dropSearch();
  if (isWanted.value && !identity) requestWork(beginSearch);
  else search?.job.pause();
  const searchedTo = stopsWhenSettled.value && playing.value ? identity?.searched_to : undefined;
  if (searchedTo !== undefined && generation.value > searchedTo) searchFurther();
});

effect(() => {
  [start.value, stopsWhenSettled.value];
  playedFrom = -1n;
});

const stop = computed(() => (stopsWhenSettled.value ? fate.value.identity?.from_generation : undefined));
const saySettled = () => player.say(fate.peek().identity?.summary ?? "");

effect(() => {
  const at = stop.value;
  if (at === undefined) return undefined;
  const { universe, playback } = player;
  playback.stopAt = at;
  // Play may have got there before the answer did.
  const hasPassed =
    playback.playing && at > playedFrom && at > universe.lastEditGeneration && at <= universe.generation;
  if (hasPassed) untracked(() => [goTo(at), saySettled()]);
  return () => (playback.stopAt = undefined);
});

element.addEventListener("life-play", () => (playedFrom = player.universe.generation));
element.addEventListener("life-pause", () => player.universe.generation === stop.peek() && saySettled());
