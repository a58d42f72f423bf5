// A long job on the main board: in a worker if one can be had, and otherwise in slices between frames.

import source from "#jobs-worker";
import type { Universe } from "#wasm";
import { type Outcome, outcomeOf, unlessRefused } from "../../ui/outcome.ts";
import { core, requestWork, wasmModule } from "../core.ts";
import type { Recipe, Reply, Request, Turn } from "./recipes.ts";
import { type Begun, begin, beginAt, type Order, type OutputOf, type PlanOf } from "./recipes.ts";

/** Work on a board of more cells than this can hold up a frame. */
const LARGE = 1 << 18;

let address: string | undefined;
/** A Content-Security-Policy may forbid workers. It is not asked twice. */
let isForbidden = false;

export function isLarge({ rows, cols, population }: Universe): boolean {
  return (rows && cols ? rows * cols : 16 * Number(population)) > LARGE;
}

export class Job<Name extends Recipe> {
  #worker?: Worker;
  #here?: Begun<OutputOf<Name>>;
  #persist?: number;
  #isRunning = false;
  #isWanted = false;
  readonly #hear: (turn: Outcome<Turn<OutputOf<Name>>>) => void;

  /**
   * `link` gives the board for a worker; without it, the job is done here. `hear` is told of each turn, and the job
   * rests after one that has an output or an error. Throws if the job is refused at once.
   */
  constructor(
    { name, plan, universe, link }: { name: Name; plan: PlanOf<Name>; universe: Universe; link?: () => string },
    hear: (turn: Outcome<Turn<OutputOf<Name>>>) => void,
  ) {
    this.#hear = hear;
    // A board may be too large for a link.
    const board = link && !isForbidden ? unlessRefused(link) : undefined;
    if (board) this.#worker = unlessRefused(() => this.#hire({ module: wasmModule(), name, link: board, plan }));
    if (!this.#worker) this.#here = begin(core, name, universe, plan);
  }

  /** Starts it, or lets it go on: after an answer, for `times` as much work. */
  resume(times?: number): void {
    this.#persist ??= times;
    this.#isWanted = true;
    if (this.#isRunning) return;
    this.#isRunning = true;
    this.#ask();
  }

  /** It rests after the turn under way. */
  pause(): void {
    this.#isWanted = false;
  }

  free(): void {
    this.#worker?.terminate();
    this.#here?.free();
    this.#worker = this.#here = undefined;
  }

  #ask(): void {
    const persist = this.#persist;
    this.#persist = undefined;
    if (this.#worker) {
      this.#worker.postMessage({ persist } satisfies Request);
      return;
    }
    requestWork((budget) => {
      const here = this.#here;
      if (persist) here?.persist?.(persist);
      if (here) this.#end(outcomeOf(() => here.resume(budget)));
      return false;
    });
  }

  #end(turn: Outcome<Turn<OutputOf<Name>>>): void {
    if (turn.value?.output !== undefined || !turn.value) this.#isWanted = false;
    this.#hear(turn);
    this.#isRunning = this.#isWanted;
    if (this.#isRunning) this.#ask();
  }

  #hire(order: Order): Worker {
    address ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const worker = new Worker(address);
    worker.postMessage(order);
    worker.onmessage = ({ data: { error, ...turn } }: MessageEvent<Reply>) => {
      if (this.#worker !== worker) return;
      this.#end(error ? { error: error.message, cause: error } : { value: turn as Turn<OutputOf<Name>> });
    };
    worker.onerror = (event) => {
      event.preventDefault();
      if (this.#worker !== worker) return;
      this.free();
      isForbidden = true;
      const begun = outcomeOf(() => beginAt(core, order.name as Name, order.link, order.plan as PlanOf<Name>));
      this.#here = begun.value;
      if (begun.error !== undefined) this.#end(begun);
      else if (this.#isRunning) this.#ask();
    };
    return worker;
  }
}
