// A job on the cells on show that takes one turn: done at once on a small board, and in a worker on a large one.

import { type Outcome, outcomeOf } from "../../ui/outcome.ts";
import { core } from "../core.ts";
import { player } from "../state/board.ts";
import { isLarge, Job } from "./job.ts";
import { begin, type OutputOf, type PlanOf, type Turn } from "./recipes.ts";

/** Gives what cancels it. */
export function askOfPresent<Name extends "write" | "count">(
  name: Name,
  plan: PlanOf<Name>,
  answer: (outcome: Outcome<OutputOf<Name>>) => void,
): () => void {
  const { universe } = player;
  let job: Job<Name> | undefined;
  const hear = (turn: Outcome<Turn<OutputOf<Name>>>) => {
    job?.free();
    answer(turn.value ? { value: turn.value.output as OutputOf<Name> } : turn);
  };
  if (isLarge(universe)) {
    const begun = outcomeOf(() => new Job({ name, plan, universe, link: () => universe.linkToPresent() }, hear));
    job = begun.value;
    if (begun.error === undefined) begun.value.resume();
    else hear(begun);
  } else {
    hear(outcomeOf(() => begin(core, name, universe, plan).resume(0)));
  }
  return () => job?.free();
}
