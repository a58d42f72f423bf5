// The Library panel: classic patterns to search, open or stamp.

import "./library.css";
import { borrow, h, setText } from "../../runtime/dom.ts";
import type { App, Panel } from "../app.ts";
import { ruleName } from "../board/setup.ts";
import { core, viewBytes } from "../core.ts";
import { button, field, row, section, select } from "../ui.ts";
// The data is JSON so that tests/native/library.rs can run it, and check each description against its claims.
import patterns from "./patterns.json" with { type: "json" };
import { thumbnail } from "./thumbnail.ts";

interface Entry {
  name: string;
  /** Other names, for the search. */
  also?: string;
  group: string;
  /** A named rule, where it is not Life. */
  rule?: string;
  rle: string;
  description: string;
  credit?: string;
}

const ENTRIES: Entry[] = patterns;

const GROUPS: Record<string, string> = {
  "Still lifes": "They never change.",
  Oscillators: "They repeat in place. The period is the number of generations that takes.",
  Spaceships: "They repeat a little further on. Speeds are fractions of c, which is one cell a generation.",
  Guns: "They stay where they are and fire spaceships.",
  Methuselahs: "Small starts that take a long time to settle.",
  Puffers: "They travel, and leave something behind.",
  Growth: "Patterns that never stop growing.",
  "Other rules": "Opening one of these changes the rule.",
};

function source({ name, credit, description, rule = "Life", rle }: Entry): string {
  return `#N ${name}\n${credit ? `#O ${credit}\n` : ""}#C ${description}\nx = 0, y = 0, rule = ${rule}\n${rle}`;
}

function cellsOf(entry: Entry): { rows: number; cols: number; states: Uint8ClampedArray } {
  return borrow(core.Universe.read(source(entry), {}), (universe) => {
    const [[top, left], [bottom, right]] = universe.extent();
    const [rows, cols] = [Number(bottom - top) + 1, Number(right - left) + 1];
    universe.setView(top, left, rows, cols);
    return { rows, cols, states: viewBytes(universe.cellsPtr(), rows * cols).slice() };
  });
}

function open(app: App, entry: Entry): void {
  // Following a gun's stream would soon shrink the gun to a dot.
  const follow = entry.group === "Guns" ? "" : "&follow=1";
  app.load(`#board=${encodeURIComponent(source(entry))}${follow}`);
  app.player.autoplay();
  app.showBoard();
}

function stamp(app: App, entry: Entry): void {
  const { player } = app;
  const { name, rule = "Life" } = entry;
  app.stamp(source(entry));
  if (!player.settings.hidesRule && ruleName(player.universe.rule) !== rule) {
    player.say(`${name} needs the rule ${rule}. Under this board's rule it will do something else.`);
  }
}

function card(app: App, entry: Entry): HTMLElement {
  const { name, rule, description, credit } = entry;
  const { rows, cols, states } = cellsOf(entry);
  const action = (label: string, act: typeof open) =>
    button(label, () => app.player.attempt(() => act(app, entry)), {
      class: "inline",
      "aria-label": `${label} ${name}`,
    });
  return h(
    "li",
    {},
    thumbnail(rows, cols, (row, col) => states[row * cols + col] !== 0, 7),
    h("h4", {}, name, rule && h("small", {}, ` in ${rule}`)),
    h("p", {}, description, credit && h("small", {}, ` Found by ${credit}.`)),
    row(action("Open", open), action("Stamp", stamp)),
  );
}

/** Lower case, and without the punctuation that people leave out. */
function plain(text: string): string {
  return text.toLowerCase().replace(/['’,]/g, "").replaceAll("-", " ");
}

export const libraryPanel: Panel = {
  id: "library",
  label: "Library",
  build(app) {
    const cards = ENTRIES.map((entry) => {
      const { name, also, group, rule, description, credit } = entry;
      const text = plain([name, also, group, rule, description, credit].join(" "));
      return { group, text, element: card(app, entry) };
    });
    const shelves = Object.entries(GROUPS).map(([group, meaning]) => {
      const held = cards.filter((card) => card.group === group);
      const list = h("ul", { class: "library-cards" }, ...held.map((card) => card.element));
      return { held, element: section(group, h("p", { class: "hint" }, meaning), list) };
    });

    const search = h("input", { type: "search", placeholder: "glider, period 3, c/2…", oninput: filter });
    const kind = select([["", "All"], ...Object.keys(GROUPS).map((group): [string, string] => [group, group])], filter);
    const count = h("p", { class: "hint", role: "status" });

    function filter(): void {
      // "Period 3" is one term, and a number matches only whole, so that it does not find period 30.
      const terms = plain(search.value).match(/period \d+|\S+/g) ?? [];
      const matches = (text: string, term: string) =>
        text.split(term).some((after, index) => index > 0 && !(/\d$/.test(term) && /^\d/.test(after)));
      for (const { element, group, text } of cards) {
        element.hidden = !["", group].includes(kind.value) || !terms.every((term) => matches(text, term));
      }
      for (const { element, held } of shelves) element.hidden = held.every((card) => card.element.hidden);
      const found = cards.filter((card) => !card.element.hidden).length;
      const advice = "Open replaces the board; Stamp adds to it. Undo takes back either.";
      setText(
        count,
        found === 0 ? "No pattern matches. Try fewer words." : `${found} of ${cards.length} patterns. ${advice}`,
      );
    }
    filter();

    const element = h(
      "div",
      { class: "stack" },
      h("h2", {}, "Library"),
      row(field("Search", search), field("Kind", kind)),
      count,
      ...shelves.map((shelf) => shelf.element),
      h("p", { class: "hint" }, "Discoverers and years are as the Life Lexicon gives them."),
    );
    return { element };
  },
};
