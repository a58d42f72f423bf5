// Runs one job, on an instance of the wasm of its own.

import * as core from "#wasm";
import { type Begun, beginAt, type Order, type Reply, type Request } from "./recipes.ts";

/** How often the page hears of progress. */
const TURN_MS = 100;
const NO_MEMORY = "There is not enough memory for this. Try a smaller board.";

let order: Order;
let job: Begun<unknown> | undefined;

function turn({ persist }: Request): Reply {
  try {
    job ??= beginAt(core, order.name, order.link, order.plan as never);
    if (persist) job.persist?.(persist);
    return job.resume(TURN_MS);
  } catch (thrown) {
    const { name, message, code } = thrown as Error & { code?: string };
    return { error: { message: name === "RuntimeError" ? NO_MEMORY : message, code } };
  }
}

self.onmessage = ({ data }: MessageEvent<Order>) => {
  order = data;
  core.initSync({ module: order.module });
  self.onmessage = ({ data }: MessageEvent<Request>) => postMessage(turn(data));
};
// Thrown, so that the page does the job itself.
self.onmessageerror = () => {
  throw new Error("The wasm could not be handed over.");
};
