// The Export dialog: the board as it is now, in any output format, to the clipboard or a file.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { formatNumber } from "../../runtime/dom.ts";
import { Hint, Select, type View } from "../../ui/controls.tsx";
import { Handover, LONGEST_HANDED } from "../../ui/handover.tsx";
import { type Outcome, outcomeOf } from "../../ui/outcome.ts";
import { Status } from "../../ui/status.tsx";
import { core } from "../core.ts";
import { askOfPresent } from "../jobs/present.ts";
import type { Written } from "../jobs/recipes.ts";
import { typedForm } from "../keep/typed.ts";
import { AddressLine, appAddress, linkWarnings, publicAddress } from "../share/address.tsx";
import { generation, hidesRule, moment, player, rows, useStillBoard } from "../state/board.ts";
import { locks } from "../state/tasks.ts";
import { Dialog } from "../ui/dialog.tsx";

const chosen = typedForm("export", { format: "" });

/** Nothing, while a large board is being written. */
function useWritten(format: string): Outcome<Written> | undefined {
  const turn = useMemo(() => ({}), [format, moment.value, publicAddress.value]);
  const [ended, setEnded] = useState<{ turn: object; outcome: Outcome<Written> }>();
  useLayoutEffect(() => {
    const answer = (outcome: Outcome<Written>) => setEnded({ turn, outcome });
    if (format !== "link") return askOfPresent("write", { format, most: LONGEST_HANDED }, answer);
    return answer(
      outcomeOf(() => {
        const link = appAddress().href + player.link(locks.peek());
        return { start: link, length: link.length, file: new Blob([link], { type: "text/plain" }) };
      }),
    );
  }, [turn]);
  return ended?.turn === turn ? ended.outcome : undefined;
}

function warningsOf(format: string, { start, length }: Written): (string | false | undefined)[] {
  if (format === "link") return linkWarnings(start);
  const cut = length > start.length && `The box shows the start of ${formatNumber(length)} characters.`;
  return [!hidesRule.peek() && player.universe.losses(format), cut];
}

export function ExportDialog(): View {
  useStillBoard();
  const formats = core.formatMenu(hidesRule.value);
  const usual = rows.value !== null && rows.value <= 256 ? "numpy" : "rle";
  const [format] = [chosen.value.format, usual, "numpy"].flatMap((id) => formats.filter((format) => format.id === id));
  const { value, error } = useWritten(format.id) ?? {};
  const warnings = useMemo(() => value && warningsOf(format.id, value), [value]);
  const words = player.universe.name.match(/[\p{L}\p{N}]+/gu) ?? ["board"];
  return (
    <Dialog title="Export this board" class="held">
      <Select
        label="Format"
        options={formats.map(({ id, label }) => [id, label])}
        value={format.id}
        onChange={(format) => chosen.set({ format })}
      />
      <Hint>{format.purpose}</Hint>
      {!value && !error && (
        <p role="status" aria-busy="true">
          Writing it out…
        </p>
      )}
      {value && (
        <Handover
          rows={format.id === "link" ? 3 : 12}
          primary="text"
          text={{
            label: `Generation ${formatNumber(generation.value)}`,
            value: value.start,
            whole: value.length > value.start.length ? value.file : undefined,
            action: "Copy",
          }}
          file={{
            name: `${words.join("-").slice(0, 60)}.${format.extension}`,
            contents: value.file,
            action: "Download",
          }}
        />
      )}
      <Status kind={error ? "error" : "note"}>{error ?? warnings?.filter(Boolean).join(" ")}</Status>
      {format.id === "link" && <AddressLine />}
    </Dialog>
  );
}
