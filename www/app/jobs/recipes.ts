// The long jobs that need only a link to their board, and so can run in a worker as well as in the page.

import type * as Core from "#wasm";
import { borrow } from "../../runtime/dom.ts";

/** What a job says of itself between turns. `output` comes once it has an answer. */
export interface Turn<Output> {
  output?: Output;
  /** The generation that it has reached, or the share that is done. */
  progress?: bigint | number;
}

export interface Begun<Output> {
  resume(milliseconds: number): Turn<Output>;
  /** Lets a job that gave up go on, for that many times as much work. */
  persist?(times: number): void;
  free(): void;
}

export interface Written {
  start: string;
  length: number;
  file: Blob;
}

function done<Output>(output: Output): Begun<Output> {
  return { resume: () => ({ output }), free() {} };
}

export const RECIPES = {
  identify(core: typeof Core, universe: Core.Universe, _: undefined): Begun<Core.Identity> {
    const search = new core.Identification(universe);
    return {
      resume: (milliseconds) => ({ output: search.resume(milliseconds), progress: search.generation }),
      persist: (times) => search.persist(times),
      free: () => search.free(),
    };
  },

  sweep(core: typeof Core, universe: Core.Universe, plan: Core.SweepPlan): Begun<Core.Swept> {
    const sweep = new core.Sweep(universe, plan);
    return {
      resume: (milliseconds) => ({ output: sweep.resume(milliseconds), progress: sweep.progress }),
      free: () => sweep.free(),
    };
  },

  /** A text of many megabytes would hold up the page just by arriving, so it comes as a file. */
  write(_: typeof Core, universe: Core.Universe, { format, most }: { format: string; most: number }): Begun<Written> {
    const text = universe.write(format);
    return done({ start: text.slice(0, most), length: text.length, file: new Blob([text], { type: "text/plain" }) });
  },

  count(_: typeof Core, universe: Core.Universe, __: undefined): Begun<{ counts?: Core.Counts }> {
    return done({ counts: universe.counts() });
  },
};

export type Recipe = keyof typeof RECIPES;
export type PlanOf<Name extends Recipe> = Parameters<(typeof RECIPES)[Name]>[2];
export type OutputOf<Name extends Recipe> = ReturnType<(typeof RECIPES)[Name]> extends Begun<infer It> ? It : never;

export function begin<Name extends Recipe>(
  core: typeof Core,
  name: Name,
  universe: Core.Universe,
  plan: PlanOf<Name>,
): Begun<OutputOf<Name>> {
  return RECIPES[name](core, universe, plan as never) as Begun<OutputOf<Name>>;
}

/** The same on the board in a link. */
export function beginAt<Name extends Recipe>(core: typeof Core, name: Name, link: string, plan: PlanOf<Name>) {
  return borrow(core.Universe.read(link, {}), (universe) => begin(core, name, universe, plan));
}

/** The first message to a worker. Each later one is a `Request`, and gets one `Reply`. */
export interface Order {
  module: WebAssembly.Module;
  name: Recipe;
  link: string;
  plan: unknown;
}
export type Request = { persist?: number };
export type Reply = Turn<unknown> & { error?: { message: string; code?: string } };
