// The log as a report. Both formats have the same parts; the notebook adds code that repeats each test.

import type { Parts } from "#wasm";
import { borrow } from "../../runtime/dom.ts";
import { core } from "../core.ts";
import { EDGES, plural } from "../lab/parts.ts";
import { strip } from "./figures.ts";
import FUNCTIONS from "./notebook.py";
import { type Entry, percentage, scoreInWords, type Work } from "./work.ts";

type Part = { text: string } | { alt: string; png: string } | { code: string; printed?: string };

const MOST_FRAMES = 12;

/** A student's words as Markdown that shows exactly those words. */
function literal(text: string): string {
  const escaped = text.trim().replace(/[\\`*_[\]<>&$#|~]|^[ \t]+|^[-+=]|(?<=^\d+)[.)]/gm, (mark) => {
    return mark.trim() ? `&#${mark.charCodeAt(0)};` : "";
  });
  return escaped.replace(/(?<!\n)\n(?!\n)/g, "  \n");
}

function framesOf(work: Work, run: number): number[] {
  return Array.from({ length: work.inquiry.runLengths()[run] }, (_, frame) => frame);
}

async function observations(work: Work, run: number): Promise<Part[]> {
  const { inquiry } = work;
  const [frames, start] = [framesOf(work, run), inquiry.frame(run, 0)];
  const shown = frames.slice(0, MOST_FRAMES).map((frame) => ({
    caption: `Frame ${inquiry.generation(run, frame)}`,
    svg: inquiry.figure(run, frame),
  }));
  const cut = frames.length > MOST_FRAMES ? ` The first ${MOST_FRAMES} are shown.` : "";
  return [
    {
      text: `### ${work.runTitle(run)}\n\n${frames.length} frames of ${start.length} × ${start[0].length} dots.${cut}`,
    },
    { alt: `The frames of run ${run + 1}`, png: await strip(shown) },
  ];
}

/** The arguments of `score` in notebook.py. */
function inPython({ cells, edges, decision, tie, threshold, birth, survival }: Parts): string {
  const bits = (set: number) => [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].filter((bit) => (set >> bit) & 1);
  const steps = bits(cells).map((bit) => `(${Math.floor(bit / 3) - 1}, ${(bit % 3) - 1})`);
  const onTie = ["state", "0", "1", "1 - state"][tie];
  const decide = [
    `${onTie} if red == blue else red > blue`,
    `${onTie} if red == blue else red < blue`,
    `red >= ${threshold}`,
    `red <= ${threshold}`,
    `red in ([${bits(survival).join(", ")}] if state else [${bits(birth).join(", ")}])`,
  ][decision];
  return `    looks_at=[${steps.join(", ")}],\n    edges="${EDGES[edges][0]}",\n    decide=lambda state, red, blue: ${decide},`;
}

async function trial(work: Work, entry: Entry, index: number): Promise<Part[]> {
  const { inquiry } = work;
  const { parts, runs, notes } = entry;
  const example = borrow(inquiry.firstRuns(runs), (then) => then.test(parts).counterexample);
  const paragraphs = [
    `### Hypothesis ${index + 1}`,
    core.describeHypothesis(parts),
    `**Result.** ${scoreInWords(entry)} predicted, in ${runs === 1 ? "run 1" : `runs 1 to ${runs}`}.`,
    example && `**Counterexample.** ${example.words}`,
  ];
  const found: Part[] = [{ text: paragraphs.filter(Boolean).join("\n\n") }];
  if (example) {
    const { run, step } = example;
    const png = await strip([
      { caption: `Frame ${inquiry.generation(run, step)}`, svg: inquiry.figure(run, step) },
      {
        caption: `Frame ${inquiry.generation(run, step + 1)}, misses crossed`,
        svg: inquiry.figure(run, step + 1, parts),
      },
    ]);
    found.push({ alt: `Where hypothesis ${index + 1} fails`, png });
  }
  found.push({
    code: `score(\n    runs[:${runs}],\n${inPython(parts)}\n)`,
    printed: `${entry.right} of ${entry.cells} cells predicted\n`,
  });
  if (notes.trim()) found.push({ text: `**Notes.** ${literal(notes)}` });
  return found;
}

function data(work: Work, runs: number[]): string {
  const frame = (run: number, index: number) => `        "${work.inquiry.frame(run, index).join(" ")}",\n`;
  const lists = runs.map(
    (run) =>
      `    [\n${framesOf(work, run)
        .map((index) => frame(run, index))
        .join("")}    ],\n`,
  );
  const parse = "runs = [[[[int(dot) for dot in row] for row in frame.split()] for frame in run] for run in pictures]";
  return `# Each run is a list of frames, and each frame a list of rows.\npictures = [\n${lists.join("")}]\n${parse}`;
}

async function reportParts(work: Work): Promise<Part[]> {
  const { entries, conclusion, hints, solved } = work.log;
  const runs = Array.from({ length: work.runCount }, (_, run) => run);
  const line = (entry: Entry, index: number) =>
    `| ${index + 1} | ${core.describeHypothesis(entry.parts)} | ${entry.runs} | ${percentage(entry)} |`;
  const table = ["| No. | Hypothesis | Runs | Cells predicted |", "|---|---|---|---|", ...entries.map(line)].join("\n");
  const help = [hints > 0 && plural(hints, "hint"), solved && "the solver's list of rules"]
    .filter(Boolean)
    .join(" and ");
  // Everything is read from wasm before the first wait, as the work may be closed meanwhile.
  const code = data(work, runs);
  const sections = [
    runs.map((run) => observations(work, run)),
    entries.map((entry, index) => trial(work, entry, index)),
  ];
  const [observed, tried] = await Promise.all(sections.map(async (section) => (await Promise.all(section)).flat()));
  return [
    { text: `# Discovering the rule: ${literal(work.description.title.replace(/\s+/g, " "))}` },
    { text: "## Observations\n\nBlue is 0 and red is 1. A cell is named [row, column], from 0 at the top left." },
    ...observed,
    { code },
    { text: `## Hypotheses\n\n${entries.length ? table : "None has been tested yet."}` },
    { code: FUNCTIONS.trim() },
    ...tried,
    {
      text: `## Conclusion\n\n${literal(conclusion) || "None has been written yet."}\n\nHelp taken from Lifelab: ${help || "none"}.`,
    },
  ];
}

export async function markdownReport(work: Work): Promise<string> {
  // The figures' data goes last, so that the text can still be read and edited.
  const figures: string[] = [];
  const body = (await reportParts(work)).flatMap((part) => {
    if ("code" in part) return [];
    if ("text" in part) return [part.text];
    const name = `figure-${figures.length + 1}`;
    figures.push(`[${name}]: data:image/png;base64,${part.png}`);
    return [`![${part.alt}][${name}]`];
  });
  return `${[...body, ...figures].join("\n\n")}\n`;
}

function notebookCell(part: Part): object {
  if ("text" in part) return { cell_type: "markdown", source: part.text };
  if ("png" in part) {
    const attachments = { "figure.png": { "image/png": part.png } };
    return { cell_type: "markdown", source: `![${part.alt}](attachment:figure.png)`, attachments };
  }
  const outputs = part.printed ? [{ output_type: "stream", name: "stdout", text: part.printed }] : [];
  return { cell_type: "code", source: part.code, execution_count: null, outputs };
}

export async function notebookReport(work: Work): Promise<string> {
  const cells = (await reportParts(work)).map((part, index) => ({
    id: `cell-${index}`,
    metadata: {},
    ...notebookCell(part),
  }));
  const metadata = { kernelspec: { name: "python3", display_name: "Python 3", language: "python" } };
  return `${JSON.stringify({ nbformat: 4, nbformat_minor: 5, metadata, cells }, undefined, 1)}\n`;
}
