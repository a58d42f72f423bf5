// The counts that courses grade, for the generation on show.

import { signal, useSignal, useSignalEffect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Counts, Groups } from "#wasm";
import { formatNumber } from "../../runtime/dom.ts";
import { Hint, Listing, type View } from "../../ui/controls.tsx";
import type { Outcome } from "../../ui/outcome.ts";
import { askOfPresent } from "../jobs/present.ts";
import { hidesRule, moment, player, playing } from "../state/board.ts";

/** During play, counting waits this many times as long as it took, and at least a quarter of a second. */
const REST = 20;

const isOpen = signal(false);

function GroupsLine({ title, groups }: { title: string; groups: Groups }): View {
  return (
    <tr>
      <th scope="row">{title}</th>
      <td>{formatNumber(groups.by_side_or_corner)}</td>
      <td>{formatNumber(groups.by_side)}</td>
    </tr>
  );
}

function Figures({ counts: { corner, per_row, per_column, groups, groups_unwrapped } }: { counts: Counts }): View {
  // A second line would tell that the edges wrap, which is part of a hidden rule.
  const wraps = groups_unwrapped !== undefined && !hidesRule.value;
  const list = (line: string, first: bigint, counts: number[]) =>
    counts.length > 0 && (
      <>
        <Hint>
          Cells in each {line}, from {line} {String(first)}
        </Hint>
        <Listing label={`Cells in each ${line}`}>[{counts.join(", ")}]</Listing>
      </>
    );
  return (
    <>
      <table>
        <thead>
          <tr>
            <th scope="col">Connected groups</th>
            <th scope="col">By side or corner</th>
            <th scope="col">By side only</th>
          </tr>
        </thead>
        <tbody>
          {wraps && <GroupsLine title="Across the edges" groups={groups} />}
          <GroupsLine title={wraps ? "Cut at the edges" : "On the board"} groups={groups_unwrapped ?? groups} />
        </tbody>
      </table>
      {list("row", corner[0], per_row)}
      {list("column", corner[1], per_column)}
    </>
  );
}

function Counted(): View {
  const counted = useSignal<{ heading: string; outcome: Outcome<{ counts?: Counts }> }>();
  const cancel = useRef(() => {});
  useEffect(() => () => cancel.current(), []);
  const restsUntil = useRef(0);
  useSignalEffect(() => {
    const [{ universe }, began] = [player, performance.now()];
    moment.value;
    if (playing.value && began < restsUntil.current) return;
    const heading = `At generation ${formatNumber(universe.generation)} the population is ${formatNumber(universe.population)}.`;
    cancel.current();
    restsUntil.current = Number.POSITIVE_INFINITY;
    cancel.current = askOfPresent("count", undefined, (outcome) => {
      counted.value = { heading, outcome };
      restsUntil.current = began + Math.max(250, REST * (performance.now() - began));
    });
  });
  if (!counted.value) return null;
  const { heading, outcome } = counted.value;
  return (
    <div class="stack">
      <p>
        {heading}{" "}
        {!outcome.value?.counts &&
          (outcome.error ?? "That is too many to count here; lifelab identify --counts goes further.")}
      </p>
      {outcome.value?.counts && <Figures counts={outcome.value.counts} />}
    </div>
  );
}

export function CountsSection(): View {
  return (
    <details class="analyse-counts" open={isOpen.value} onToggle={(event) => (isOpen.value = event.currentTarget.open)}>
      <summary>Counts per row, column and group</summary>
      {isOpen.value && <Counted />}
    </details>
  );
}
