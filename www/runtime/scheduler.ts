// One frame loop and one work loop for every board on a page. Neither runs while nothing asks for it.

/** Called once in the next animation frame, with the milliseconds that it may spend stepping. */
export type FrameTask = (now: number, budget: number) => void;
/** Does about `budget` milliseconds of work, and says whether there is more. */
export type Job = (budget: number) => boolean;

const FRAME_BUDGET = 8;
/** Short enough that a frame is never kept waiting for long, even at 144 Hz. */
const SLICE = 4;

let frameTasks = new Set<FrameTask>();
const jobs = new Set<Job>();
let channel: MessageChannel | undefined;
let slicePosted = false;

function guarded<T>(task: () => T): T | undefined {
  try {
    return task();
  } catch (error) {
    reportError(error);
    return undefined;
  }
}

export function requestFrame(task: FrameTask): void {
  if (frameTasks.size === 0) {
    requestAnimationFrame((now) => {
      const due = frameTasks;
      frameTasks = new Set();
      for (const task of due) guarded(() => task(now, FRAME_BUDGET / due.size));
    });
  }
  frameTasks.add(task);
}

/** Runs `job` between frames until it is done. Messages, unlike timers, come without a delay. */
export function requestWork(job: Job): void {
  jobs.add(job);
  if (slicePosted) return;
  slicePosted = true;
  channel ??= new MessageChannel();
  channel.port1.onmessage ??= runSlice;
  channel.port2.postMessage(0);
}

function runSlice(): void {
  slicePosted = false;
  const [job] = jobs;
  jobs.delete(job);
  if (guarded(() => job(SLICE))) jobs.add(job);
  const [next] = jobs;
  if (next) requestWork(next);
}
