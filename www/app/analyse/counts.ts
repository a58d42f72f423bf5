// The counts that courses grade, for the generation on show.

import type { Counts, Groups } from "#wasm";
import type { Player } from "../../player/player.ts";
import { formatNumber, h, setText } from "../../runtime/dom.ts";
import type { App } from "../app.ts";

/** During play, counting waits this many times as long as it took, and at least a quarter of a second. */
const REST = 20;

function groupsLine(title: string, { by_side_or_corner, by_side }: Groups): HTMLElement {
  const cells = [by_side_or_corner, by_side].map((count) => h("td", {}, formatNumber(count)));
  return h("tr", {}, h("th", { scope: "row" }, title), ...cells);
}

export class CountsSection {
  readonly element: HTMLDetailsElement;
  shown = false;

  #player: Player;
  #restsUntil = 0;
  #heading = h("p");
  #groups = h("tbody");
  #lists = ["row", "column"].map((line) => ({
    line,
    title: h("p", { class: "hint" }),
    numbers: h("pre", { class: "comments", tabindex: 0, role: "region", "aria-label": `Cells in each ${line}` }),
  }));
  #figures: HTMLElement;

  constructor(app: App) {
    this.#player = app.player;
    const titles = ["Connected groups", "By side or corner", "By side only"];
    const head = h("thead", {}, h("tr", {}, ...titles.map((title) => h("th", { scope: "col" }, title))));
    const lists = this.#lists.flatMap(({ title, numbers }) => [title, numbers]);
    this.#figures = h("div", { class: "stack" }, h("table", {}, head, this.#groups), ...lists);
    this.element = h(
      "details",
      { class: "analyse-counts", ontoggle: () => this.refresh() },
      h("summary", {}, "Counts per row, column and group"),
      h("div", { class: "stack" }, this.#heading, this.#figures),
    );
    for (const event of ["change", "pause", "settings"] as const) app.on(event, () => this.refresh());
  }

  refresh(): void {
    const { universe, playback } = this.#player;
    const began = performance.now();
    if (!this.shown || !this.element.open || (playback.playing && began < this.#restsUntil)) return;
    const counts = universe.counts();
    const now = `At generation ${formatNumber(universe.generation)} the population is ${formatNumber(universe.population)}.`;
    setText(
      this.#heading,
      counts ? now : `${now} That is too many to count here; lifelab identify --counts goes further.`,
    );
    this.#figures.hidden = !counts;
    if (counts) this.#show(counts);
    this.#restsUntil = began + Math.max(250, REST * (performance.now() - began));
  }

  #show({ corner, per_row, per_column, groups, groups_unwrapped }: Counts): void {
    // A second line would tell that the edges wrap, which is part of a hidden rule.
    const wraps = groups_unwrapped !== undefined && !this.#player.settings.hidesRule;
    this.#groups.replaceChildren(
      ...(wraps ? [groupsLine("Across the edges", groups)] : []),
      groupsLine(wraps ? "Cut at the edges" : "On the board", groups_unwrapped ?? groups),
    );
    this.#lists.forEach(({ line, title, numbers }, axis) => {
      const list = [per_row, per_column][axis];
      title.hidden = numbers.hidden = list.length === 0;
      setText(title, `Cells in each ${line}, from ${line} ${corner[axis]}`);
      setText(numbers, `[${list.join(", ")}]`);
    });
  }
}
