// The tab's history. A visit begins with an address or a link, and each change of panel adds an entry to it. Entries
// differ only in their panel, so Back within a visit leaves the work as it is.
//
// An entry can be written only while it is current, and a page hears too late that it no longer is. So the latest state
// of each visit is kept beside the history too. A sandboxed frame may touch neither, and has only its address.

import { unlessRefused } from "../../ui/outcome.ts";
import type { Claim } from "../keep/drafts.ts";
import { keepForTab, readFrom, removeFrom } from "../keep/web-storage.ts";

/** Version 1 has only the link, with the panel among its keys. */
export interface Entry {
  visit?: string;
  /** The board, and what every panel is set to. */
  link: string;
  draft?: Claim;
  /** Whether the board on screen was another, which was too large for a link. */
  isBehind?: boolean;
  panel?: string;
}

const VERSION = 2;
/** A longer link would soon fill the tab's storage, and writing it holds up the page. The draft and the history have it. */
const LONGEST_FOR_TAB = 500_000;
const latest = new Map<string, Entry>();

function isEntry(value: unknown): value is Entry {
  const { version, link } = (value ?? {}) as { version?: number; link?: unknown };
  return (version === 1 || version === VERSION) && typeof link === "string";
}

/** The current entry, with the latest state of its visit. An address that was just entered has none. */
export function currentEntry(entry: unknown = history.state): Entry | undefined {
  // Version 1 handed its last change over a reload like this.
  const handedOver = readFrom("sessionStorage", "entry");
  removeFrom("sessionStorage", "entry");
  if (!isEntry(entry)) return undefined;
  const later = entry.visit
    ? (latest.get(entry.visit) ?? readFrom("sessionStorage", `visit:${entry.visit}`))
    : handedOver;
  return isEntry(later) ? { ...later, panel: entry.panel } : entry;
}

/** The entry that the page opens at. One that is rewritten while a reload is on its way is lost from the history. */
export function firstEntry(): Entry | undefined {
  const last = readFrom("sessionStorage", "last-entry");
  removeFrom("sessionStorage", "last-entry");
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const entry = currentEntry(history.state ?? (arrival?.type === "reload" ? last : null));
  return entry?.link ? entry : undefined;
}

/** Notes the state of a visit, whichever entry is current. */
export function recordVisit(entry: Entry & { visit: string }): void {
  const versioned = { version: VERSION, ...entry };
  latest.set(entry.visit, versioned);
  if (entry.link.length > LONGEST_FOR_TAB) removeFrom("sessionStorage", `visit:${entry.visit}`);
  else keepForTab(`visit:${entry.visit}`, versioned);
}

function isSame(state: unknown, { link, ...rest }: Entry): boolean {
  return (
    isEntry(state) && state.link === link && JSON.stringify({ ...state, link: undefined }) === JSON.stringify(rest)
  );
}

/** Without an address, the entry keeps its own. */
export function writeEntry(entry: Entry, address: string | undefined, how: "pushState" | "replaceState"): void {
  const url = address && location.href.replace(/[?#].*/, "") + address;
  const versioned = { version: VERSION, ...entry };
  // Handing the browser a long link takes a while.
  const isThere =
    how === "replaceState" && (url ?? location.href) === location.href && isSame(history.state, versioned);
  if (!isThere) unlessRefused(() => history[how](versioned, "", url));
  // Its link is kept with its visit.
  keepForTab("last-entry", { ...versioned, link: "" });
}
