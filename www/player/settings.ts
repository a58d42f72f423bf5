// What a board's attributes and a link's keys mean. They share their names.

import type { Cell } from "#wasm";

export type Keys = Record<string, string | undefined>;

/** Keys that change how a board is shown or played, and leave its cells alone. */
export const DISPLAY_KEYS = [
  "theme",
  "view",
  "follow",
  "overlays",
  "neighbours",
  "filmstrip",
  "caption",
  "controls",
  "editable",
  "speed",
  "autoplay",
  "loop",
  "click",
  "settle",
  "hide-rule",
] as const;

const CONTROLS = ["reset", "back", "play", "step", "speed", "timeline", "goto", "status", "zoom", "text", "open"];
const DEFAULT_CONTROLS = "reset back play step status text open";
const OVERLAYS = ["labels", "inspector", "counts", "changes", "age", "trails"];
const REVEALING_OVERLAYS = ["counts", "changes"];
const DEFAULT_SPEED = 8;
const DEFAULT_LOOP = "100";
const MOST_FRAMES = 24;

const LESSON_KEYS: Record<string, Keys | undefined> = {
  emergence: { theme: "dots", click: "step", settle: "", "hide-rule": "", speed: "1" },
  glider: { theme: "ink", speed: "4" },
};

export interface Settings {
  /** The keys in force, before any interpretation. */
  keys: Keys;
  theme: string;
  follow: boolean;
  overlays: Set<string>;
  controls: Set<string>;
  /** The cell whose neighbours are painted red. */
  neighboursOf: Cell | undefined;
  filmstrip: string[];
  editable: boolean;
  /** Generations a second. Infinity is as fast as possible. */
  speed: number;
  autoplay: boolean;
  /** The generation at which playing starts over. */
  loop: string | undefined;
  clickSteps: boolean;
  stopsWhenStill: boolean;
  hidesRule: boolean;
}

export function isOn(value: string | undefined): boolean {
  return value !== undefined && !["0", "false", "no", "off"].includes(value.trim().toLowerCase());
}

function split(text: string): string[] {
  return text.toLowerCase().match(/[^\s,]+/g) ?? [];
}

function words(key: string, text: string, known: string[]): Set<string> {
  const given = split(text).flatMap((word) => (word === "all" ? known : word === "none" ? [] : [word]));
  const unknown = given.find((word) => !known.includes(word));
  if (unknown) throw new Error(`"${unknown}" is not one of the ${key}. Use ${known.join(", ")}, all or none.`);
  return new Set(given);
}

function speedOf(text: string | undefined): number {
  const speed = text?.trim() === "max" ? Number.POSITIVE_INFINITY : Number(text ?? DEFAULT_SPEED);
  if (speed > 0) return speed;
  throw new Error(`"${text}" is not a speed. Give generations a second, such as 8, or max.`);
}

function cellOf(text: string): Cell {
  const [, row, col] = text.match(/^\s*(-?\d{1,18})[\s,]+(-?\d{1,18})\s*$/) ?? [];
  if (!row) throw new Error(`"${text}" is not a cell. Write row,col, such as 0,4.`);
  return [BigInt(row), BigInt(col)];
}

/** "0 3 10" or "0-4". */
function framesOf(text: string): string[] {
  const frames = split(text).flatMap((word) => {
    if (word === "none") return [];
    const [, first, last] = word.match(/^(\d+)-(\d+)$/) ?? [];
    if (!first || BigInt(last) < BigInt(first)) return [word];
    const length = Math.min(Number(BigInt(last) - BigInt(first)), MOST_FRAMES) + 1;
    return Array.from({ length }, (_, step) => String(BigInt(first) + BigInt(step)));
  });
  if (frames.length > MOST_FRAMES) throw new Error(`A filmstrip shows at most ${MOST_FRAMES} generations.`);
  return frames;
}

/** Throws on a value that means nothing. */
export function interpret(given: Keys, defaults: Keys = {}): Settings {
  const keys: Keys = { ...defaults, ...LESSON_KEYS[given.lesson?.trim().toLowerCase() ?? ""], ...given };
  const filmstrip = framesOf(keys.filmstrip === "" ? "0-3" : (keys.filmstrip ?? ""));
  const hidesRule = isOn(keys["hide-rule"]);
  const overlays = words("overlays", keys.overlays ?? "labels", OVERLAYS);
  if (hidesRule) for (const overlay of REVEALING_OVERLAYS) overlays.delete(overlay);
  return {
    keys,
    theme: keys.theme?.trim().toLowerCase() || "ink",
    follow: isOn(keys.follow),
    overlays,
    controls: words("controls", keys.controls ?? (filmstrip.length > 0 ? "none" : DEFAULT_CONTROLS), CONTROLS),
    neighboursOf: keys.neighbours ? cellOf(keys.neighbours) : undefined,
    filmstrip,
    editable: isOn(keys.editable),
    speed: speedOf(keys.speed),
    autoplay: isOn(keys.autoplay),
    loop: isOn(keys.loop) ? keys.loop?.replace(/^(true|loop|)$/, DEFAULT_LOOP) : undefined,
    clickSteps: keys.click === "step",
    stopsWhenStill: isOn(keys.settle),
    hidesRule,
  };
}

export function keysFrom(alternating: string[]): Keys {
  const pairs = alternating.flatMap((key, index) => (index % 2 === 0 ? [[key, alternating[index + 1]]] : []));
  return Object.fromEntries(pairs);
}

/** Without the keys that are undefined, which would otherwise hide those of a layer below. */
export function definedKeys(keys: Keys): Record<string, string> {
  return Object.fromEntries(Object.entries(keys).filter((entry): entry is [string, string] => entry[1] !== undefined));
}
