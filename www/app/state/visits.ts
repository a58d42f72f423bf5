// Keeps the address, the history and the draft in step with the state, and the state with the address.

import { batch, effect, untracked } from "@preact/signals";
import type { Input, Keys } from "#wasm";
import { borrow, messageOf } from "../../runtime/dom.ts";
import { core } from "../core.ts";
import { DRAFTS, newestFirst } from "../keep/boards.ts";
import { type Claim, currentClaim, isDraftBehind, keepDraft, resumeDraft } from "../keep/drafts.ts";
import { newName, secureRecords, storageProblem } from "../keep/records.ts";
import { keepForTab, readFrom, removeFrom } from "../keep/web-storage.ts";
import { act, framing, moment, openBoard, player, playing, settings, show, takeUp } from "./board.ts";
import { currentEntry, type Entry, firstEntry, recordVisit, writeEntry } from "./entries.ts";
import { APP_KEYS, panelFor, panelKeys, takeKeys, written } from "./keys.ts";
import { addressOf, boardLink, isBusy, noteAsked, packAhead } from "./links.ts";
import { dialog, type Panel, panel, panelNamed, place } from "./place.ts";
import { locks } from "./tasks.ts";

const FIRST_LESSON = "#lesson=r-pentomino";
const DELAY = { paused: 250, playing: 2000 };
const STOPPED =
  "Lifelab had to start again, most likely for lack of memory. This is your work as it was last kept. Try a smaller board.";

const SANDBOXED =
  "This tab has the limits of the frame that opened it, so it can't keep your work. Copy its address into a new tab.";

let visit = newName();
/** The address as it would be written for the state that it opened. Until that changes, it stays as the user got it. */
let openedAs: string | undefined;
/** The last board that a link could be had for. */
let lastKept: { link: string; draft?: Claim; edition: number };
let timer: { id: number; delay: number } | undefined;
let warning = "";
let stopped = false;

/** Writes the draft and the visit, and the history entry unless another has become current. */
function save(how?: "pushState" | "replaceState"): void {
  clearTimeout(timer?.id);
  timer = undefined;
  if (stopped) return;
  const { runId, edition } = player.universe;
  let shared: string | undefined;
  try {
    const own = boardLink(true);
    shared = boardLink(false);
    keepDraft(own);
    [lastKept, warning] = [{ link: own, draft: currentClaim(), edition }, ""];
  } catch (error) {
    if (isDraftBehind() && messageOf(error) !== warning) player.say(messageOf(error));
    warning = messageOf(error);
  }
  if (stopped) return;
  const [link, isBehind] = [`${lastKept.link}&${written(panelKeys(true))}`, lastKept.edition !== edition];
  const entry = { visit, link, draft: lastKept.draft, isBehind, panel: panel.value };
  // A board that is too large to pack still has the address that it came by, until it is edited.
  const address = shared === undefined && !isBehind && edition === runId ? undefined : addressOf(shared);
  recordVisit(entry);
  // A board that only plays is still the one that was asked for.
  const compared = (address: string | undefined) => (playing.value ? address?.replace(/&generation=\d+/, "") : address);
  const isAsOpened = compared(address) === compared(openedAs);
  if (!isAsOpened) openedAs = undefined;
  if (how) writeEntry(entry, isAsOpened && how === "replaceState" ? undefined : address, how);
}

/** A save that is due is never put off, or a playing board would put it off for ever. */
function saveSoon(delay: number): void {
  if (timer && timer.delay <= delay) return;
  clearTimeout(timer?.id);
  const id = setTimeout(() => {
    timer = undefined;
    if (isBusy()) saveSoon(DELAY.paused);
    else if (packAhead()) saveSoon(0);
    else save("replaceState");
  }, delay);
  timer = { id, delay };
}

/** To be called before the board is replaced. */
export function saveNow(): void {
  untracked(() => save("replaceState"));
}

/** Opens a panel, as a step that Back retraces. */
export function openPanel(name: Panel | "none", change?: () => void): void {
  const moves = name !== panel.peek();
  if (moves) saveNow();
  batch(() => {
    change?.();
    panel.value = name;
  });
  if (place.peek()?.width === "page") player.playback.pause();
  save(moves ? "pushState" : "replaceState");
}

/** Sets the open panel to another task, as a step that Back retraces. */
export function switchTask(change: () => void): void {
  saveNow();
  visit = newName();
  change();
  save("pushState");
}

/** Takes up what a link says beside its board, which has just been loaded. */
function arrive(link: string, input: Input, entry: Partial<Entry> = {}): void {
  const keys = input.keys();
  noteAsked(input);
  if (entry.draft) resumeDraft(entry.draft);
  lastKept = { link, draft: entry.draft, edition: player.universe.edition };
  if (entry.isBehind) player.say("The board that was here was too large to keep. This is the one before it.", "error");
  settle(keys, entry);
}

function settle(keys: Keys, entry: Partial<Entry>): void {
  visit = entry.visit ?? newName();
  batch(() => {
    takeKeys(keys);
    panel.value = panelNamed(entry.panel) ?? panelFor(keys, player.lesson !== undefined);
  });
  if (place.peek()?.width === "page") player.playback.pause();
}

function noteOpened(isEntered: boolean): void {
  openedAs = undefined;
  try {
    if (isEntered) openedAs = addressOf(boardLink(false));
  } catch {
    // Too large for an address of its own, so `save` drops it.
  }
  save("replaceState");
}

function sayKept(claim: Claim | undefined): void {
  if (!claim || claim.name === currentClaim()?.name) return;
  player.say("The board that you changed is kept under Explore, My work. Undo brings it back.");
}

/** Follows a link within the page, as a new visit. */
export function follow(link: string): void {
  saveNow();
  const [left, locked] = [currentClaim(), locks.peek()];
  borrow(core.Input.read(link, {}), (input) => {
    show(input);
    arrive(link, input);
  });
  locks.value = locked;
  sayKept(left);
  openedAs = undefined;
  save("pushState");
}

/** `text` begins with `#` or `&`. */
function keysIn(text: string): Keys {
  return Object.fromEntries(new URLSearchParams(text.slice(1)));
}

function namesOnlyPanels(text: string): boolean {
  return Object.keys(keysIn(text)).every((key) => APP_KEYS.includes(key));
}

/** Back, Forward, or an address that was entered. */
function followHistory(): void {
  save();
  dialog.value = undefined;
  const [entry, left] = [currentEntry(), currentClaim()];
  if (entry?.visit === visit) {
    panel.value = panelNamed(entry.panel) ?? "none";
  } else if (!entry && location.hash && namesOnlyPanels(location.hash)) {
    settle(keysIn(location.hash), {});
  } else if (entry?.link.startsWith(`${lastKept.link}&`) && namesOnlyPanels(entry.link.slice(lastKept.link.length))) {
    settle(keysIn(entry.link.slice(lastKept.link.length)), entry);
  } else {
    const link = entry?.link ?? enteredLink() ?? FIRST_LESSON;
    try {
      borrow(core.Input.read(link, {}), (input) => {
        show(input);
        arrive(link, input, entry);
      });
    } catch (error) {
      // The address goes back to saying what is on screen, where the error can be seen.
      if (place.peek()?.width === "page") panel.value = "none";
      noteOpened(false);
      throw error;
    }
    sayKept(left);
  }
  noteOpened(!entry);
}

function enteredLink(): string | undefined {
  return location.hash || location.search ? location.href.replace(/#$/, "") : undefined;
}

/** The user's latest work, or why it cannot be had. */
function latestDraft(): { entry?: Entry; problem?: string } {
  const [kept] = newestFirst(DRAFTS);
  if (!kept?.value) return { problem: kept?.problem };
  try {
    core.Input.read(kept.value.link, {}).free();
    return { entry: { link: kept.value.link, draft: { name: kept.name, stamp: kept.value.stamp } } };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

/** Throws, with no board shown, if the address is bad. */
export function beginVisits(): void {
  const [entry, entered] = [firstEntry(), enteredLink()];
  const restarted = readFrom("sessionStorage", "restarted") === true;
  removeFrom("sessionStorage", "restarted");
  const draft = restarted ? {} : latestDraft();
  const chosen = entry ?? (entered ? { link: entered } : (draft.entry ?? { link: FIRST_LESSON }));
  borrow(core.Input.read(chosen.link, {}), (input) => {
    // Under a link lies the last drawing, so that Undo brings it back.
    const beneath = draft.entry?.draft?.name === chosen.draft?.name ? undefined : draft.entry;
    openBoard((beneath ?? chosen).link);
    if (beneath?.draft) resumeDraft(beneath.draft);
    if (beneath) show(input);
    else takeUp(input);
    // The panel may be what took the memory.
    arrive(chosen.link, input, restarted ? { ...chosen, panel: "none" } : chosen);
    const isBare = !entry && (entered ? input.standIn && input.generation === undefined : !draft.entry);
    if (isBare && panel.peek() === "lessons" && core.isOn(input.keys().autoplay ?? "")) player.autoplay();
  });
  if (chosen === draft.entry) player.say("This is the board that you last worked on. The lessons are under Learn.");
  if (draft.problem) player.say(`Your last board was not restored. ${draft.problem}`);
  if (restarted) player.say(STOPPED, "error");
  if (window.origin === "null" && window.parent === window && location.protocol !== "file:") player.say(SANDBOXED);
  noteOpened(!entry && chosen !== draft.entry);
  listen();
}

function listen(): void {
  effect(() => {
    [moment.value, settings.value, framing.value, panel.value, panelKeys(true)];
    saveSoon(playing.value && !isDraftBehind() ? DELAY.playing : DELAY.paused);
  });
  effect(() => {
    const problem = storageProblem.value;
    if (problem && currentClaim()) player.say(`${problem} Share a link to keep it.`);
  });
  addEventListener("popstate", () => act(followHistory));
  // Whatever the user does next may replace the board, or leave the page.
  for (const type of ["pointerdown", "click", "keydown"]) {
    addEventListener(type, () => isDraftBehind() && !player.cursor.stroking && saveNow(), true);
  }
  const leave = () => {
    saveNow();
    secureRecords();
  };
  addEventListener("pagehide", leave);
  document.addEventListener("visibilitychange", () => document.hidden && leave());
  addEventListener("error", ({ error }) => messageOf(error));
  addEventListener("lifelab-stopped", () => {
    if (stopped) return;
    stopped = true;
    keepForTab("restarted", true);
    location.reload();
  });
}
