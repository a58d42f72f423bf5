// A student's work on one source: their experiments and log, kept across reloads.

import type { Inquiry, Parts, Score } from "#wasm";
import { formatNumber, messageOf } from "../../runtime/dom.ts";
import { core } from "../core.ts";
import { plural } from "../lab/parts.ts";
import { fetchRecord, recordNames, removeRecord, type Shelf, storeRecord } from "../storage.ts";
import { type Description, descriptionOf, nameOf, openFrames, type Source } from "./sources.ts";

export interface Entry {
  parts: Parts;
  /** How many runs there were when it was tested. */
  runs: number;
  right: number;
  cells: number;
  notes: string;
}

export interface Log {
  source: Source;
  title: string;
  experiments: { start: string[]; steps: number }[];
  entries: Entry[];
  conclusion: string;
  /** How much help was asked for. The report says so. */
  hints: number;
  solved: boolean;
  /** When it was last changed, in milliseconds since 1970. */
  changed: number;
}

/** Whether `value` has all that `model` has. A list in the model shows what each item must be like. */
function isLike(value: unknown, model: unknown): boolean {
  if (Array.isArray(model)) return Array.isArray(value) && value.every((item) => isLike(item, model[0]));
  if (typeof model !== "object" || model === null) return typeof value === typeof model;
  if (typeof value !== "object" || value === null) return false;
  return Object.entries(model).every(([key, part]) => isLike((value as Record<string, unknown>)[key], part));
}

function emptyLog(source: Source, title: string): Log {
  return { source, title, experiments: [], entries: [], conclusion: "", hints: 0, solved: false, changed: 0 };
}

const PARTS: Parts = { cells: 0, edges: 0, decision: 0, tie: 0, threshold: 0, birth: 0, survival: 0 };
const MODELS: Log[] = [{ puzzle: "" }, { pasted: "" }].map((source) => ({
  ...emptyLog(source, ""),
  experiments: [{ start: [""], steps: 0 }],
  entries: [{ parts: PARTS, runs: 0, right: 0, cells: 0, notes: "" }],
}));

const LOGS: Shelf<Log> = {
  kind: "discover",
  version: 1,
  revive: (value) => (MODELS.some((model) => isLike(value, model)) ? (value as Log) : undefined),
};

/** Every log that can be read, the latest first. One that cannot is reported when it is opened. */
export function storedLogs(): Log[] {
  const logs: Log[] = [];
  try {
    for (const name of recordNames(LOGS)) {
      try {
        logs.push(fetchRecord(LOGS, name) as Log);
      } catch {}
    }
  } catch {}
  return logs.sort((a, b) => b.changed - a.changed);
}

/** Never 100% while a cell is missed. */
export function percentage({ right, cells }: { right: number; cells: number }): string {
  return `${Math.floor((1000 * right) / cells) / 10}%`;
}

export function scoreInWords(score: Pick<Score, "right" | "cells">): string {
  return `${percentage(score)}: ${formatNumber(score.right)} of ${plural(score.cells, "cell")}`;
}

export class Work {
  readonly name: string;
  readonly inquiry: Inquiry;
  readonly description: Description;
  readonly log: Log;
  /** How many runs came with the source. The rest are experiments. */
  readonly givenRuns: number;
  /** How many pasted frames could not be used. */
  readonly leftOut: number;
  /** Why the log is not being kept, or nothing. */
  problem = "";
  /** A record that could not be read is left alone, for the Lifelab that can. */
  #writable = true;

  /** Throws a message for the user if the source cannot be read. */
  constructor(source: Source) {
    ({ inquiry: this.inquiry, leftOut: this.leftOut } = openFrames(source));
    this.name = nameOf(source);
    this.description = descriptionOf(source, this.inquiry.title);
    this.givenRuns = this.runCount;
    this.log = emptyLog(source, this.description.title);
    try {
      const stored = fetchRecord(LOGS, this.name);
      for (const { parts } of stored?.entries ?? []) core.describeHypothesis(parts);
      for (const { start, steps } of stored?.experiments ?? []) this.experiment(start, steps);
      Object.assign(this.log, stored);
    } catch (error) {
      this.#writable = false;
      this.problem = `This log is not being kept, so download your report before you leave. ${messageOf(error)}`;
    }
  }

  get runCount(): number {
    return this.inquiry.runLengths().length;
  }

  runTitle(run: number): string {
    return `Run ${run + 1}: ${run < this.givenRuns ? "given" : "your experiment"}`;
  }

  experiment(start: string[], steps: number): void {
    this.inquiry.experiment(start, steps);
    this.log.experiments.push({ start, steps });
  }

  /** Scores a hypothesis and logs it, unless it was just tested on the same runs. */
  test(parts: Parts): Score {
    const [score, runs] = [this.inquiry.test(parts), this.runCount];
    const words = core.describeHypothesis(parts);
    const known = this.log.entries.some(
      (entry) => entry.runs === runs && core.describeHypothesis(entry.parts) === words,
    );
    if (!known) this.log.entries.push({ parts, runs, right: score.right, cells: score.cells, notes: "" });
    return score;
  }

  save(): void {
    if (!this.#writable) return;
    this.log.changed = Date.now();
    try {
      storeRecord(LOGS, this.name, this.log);
      this.problem = "";
    } catch (error) {
      this.problem = `Download your report before you leave. ${messageOf(error)}`;
    }
  }

  forget(): void {
    try {
      removeRecord(LOGS, this.name);
    } catch {
      // Where storage is forbidden, nothing was kept.
    }
  }
}
