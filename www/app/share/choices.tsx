// The Share dialog's settings for a board: how a live one behaves, and what a figure shows.

import { signal } from "@preact/signals";
import type { Keys } from "#wasm";
import { definedKeys } from "../../runtime/keys.ts";
import { Checkbox, Line, Row, Select, type View } from "../../ui/controls.tsx";
import { typedForm } from "../keep/typed.ts";
import { framing, hidesRule, lesson, moment, player, rows, theme } from "../state/board.ts";
import { panelKeys } from "../state/keys.ts";
import { panel } from "../state/place.ts";
import { THEMES } from "../state/setup.ts";
import { locks } from "../state/tasks.ts";
import { AddressLine } from "./address.tsx";
import type { FigureKind, FigureRequest } from "./figure.ts";
import { HelpSwitches, helpKeys } from "./help.tsx";
import type { Look } from "./snippets.ts";

/** The settings that a way of sharing may offer. */
export type Choice = "theme" | "caption" | "behaviour" | "format" | "frames" | "script" | "address";

export interface Sharing {
  /** The keys that say how notes present a live board. */
  look: Look;
  /** The keys of the open panel, where that is about this board. */
  panel: Look;
  figure: FigureRequest;
  /** Whether the notes hold a copy of the script. */
  ownScript: boolean;
  /** A link to the board with these further keys, from its `#` on. Throws if the board is too large. */
  fragment(keys?: Look): string;
}

const CONTROLS = [
  ["", "Usual"],
  ["play", "Play only"],
  ["all", "All"],
  ["none", "None"],
] as const;
const FORMATS = [
  ["svg", "SVG"],
  ["pdf", "PDF"],
  ["png", "PNG"],
  ["gif", "Animated GIF"],
] as const;

/** A filmstrip and an animation want different counts, so each keeps its own. */
const typed = typedForm("sharing", {
  caption: "",
  controls: "",
  autoplay: false,
  editable: false,
  predict: false,
  ownScript: false,
  overlays: true,
  format: "svg",
  stills: "1",
  moving: "40",
  step: "1",
});
/** Where the user departs from what is on screen. It lasts while the dialog is open. */
export const departures = signal<{ theme?: string; crops?: boolean; hides?: boolean }>({});

/** Packing a large board is slow, and most changes of choice leave its link alone. */
const packed = new Map<string, string>();

function settled() {
  // A teacher who has revealed the answer to themselves rarely means to hand it out.
  const hasSecret = hidesRule.value || lesson.value === "emergence";
  // On the plane a view may only look chosen, and later frames would outgrow it.
  const crops = framing.value !== undefined && rows.value !== null;
  return { ...typed.value, theme: theme.value, crops, hides: hasSecret, ...departures.value, hasSecret };
}

/** Where there is no choice of format, it is for LaTeX. */
function kindFor(offered: Choice[]): FigureKind {
  return offered.includes("format") ? (typed.value.format as FigureKind) : "pdf";
}

/** The overlays that the zoom lets show, and the annotations. */
function onScreen(): Keys {
  const { overlays, neighboursOf, annotations } = player.settings;
  if (!typed.value.overlays) return { overlays: "none" };
  const shown = overlays.filter((it) => player.stage.view.canShow(it));
  return { overlays: shown.join() || "none", neighbours: neighboursOf?.join(), annotations };
}

export function sharingFor(offered: Choice[]): Sharing {
  const { caption, controls, autoplay, editable, stills, moving, step, theme, crops, hides, hasSecret } = settled();
  const behaviour = {
    controls: controls || undefined,
    autoplay: autoplay ? "" : undefined,
    editable: editable ? "" : undefined,
    predict: typed.value.predict ? "" : undefined,
  };
  const look = definedKeys({
    caption: (offered.includes("caption") && caption.trim()) || undefined,
    ...(offered.includes("behaviour") && behaviour),
  });
  const [kind, { view, middle }] = [kindFor(offered), player.stage];
  const corners = crops ? [view.cellAt(0, 0), view.cellAt(2 * middle[0] - 1, 2 * middle[1] - 1)] : [];
  const own = {
    ...player.linkKeys(),
    theme,
    ...(hasSecret && { "hide-rule": String(hides) }),
    ...locks.value,
    ...(hides && helpKeys()),
  };
  const of = moment.value;
  return {
    look,
    panel: ["analyse", "compare"].includes(panel.value) ? definedKeys({ panel: panel.value, ...panelKeys() }) : {},
    figure: {
      kind,
      theme,
      frames: kind === "gif" ? moving : stills,
      step,
      corners,
      hidesRule: hides,
      keys: onScreen(),
    },
    ownScript: typed.value.ownScript,
    fragment(keys) {
      const name = JSON.stringify([of, { ...own, ...keys }]);
      const fragment = packed.get(name) ?? player.link({ ...own, ...keys });
      if (packed.size > 3) packed.clear();
      packed.set(name, fragment);
      return fragment;
    },
  };
}

export function Choices({ offered }: { offered: Choice[] }): View {
  const now = settled();
  const { bind } = typed;
  const depart = (change: typeof departures.value) => (departures.value = { ...departures.value, ...change });
  const has = (choice: Choice) => offered.includes(choice);
  return (
    <>
      <Row>
        {has("format") && <Select label="Format" options={FORMATS} {...bind("format")} />}
        <Select
          label="Theme"
          options={THEMES.filter(([name]) => name !== "auto")}
          value={now.theme}
          onChange={(theme) => depart({ theme })}
        />
        {has("behaviour") && <Select label="Controls" options={CONTROLS} {...bind("controls")} />}
      </Row>
      {has("frames") && (
        <>
          <Row>
            {kindFor(offered) === "gif" ? (
              <Line label="Frames" inputMode="numeric" {...bind("moving")} />
            ) : (
              <Line label="Boards side by side" inputMode="numeric" {...bind("stills")} />
            )}
            <Line label="Generations apart" {...bind("step")} />
          </Row>
          <Checkbox label="Only the part in view" value={now.crops} onChange={(crops) => depart({ crops })} />
          <Checkbox label="With the numbers, marks and annotations" {...bind("overlays")} />
        </>
      )}
      {has("caption") && <Line label="Caption" {...bind("caption")} />}
      {has("behaviour") && (
        <div>
          <Checkbox label="Start playing" {...bind("autoplay")} />
          <Checkbox label="Let readers draw" {...bind("editable")} />
          <Checkbox label="Ask readers to predict the next generation" {...bind("predict")} />
        </div>
      )}
      {now.hasSecret && !locks.value.reveal && (
        <div>
          <Checkbox
            label="Keep the rule out of sight (hidden, not secret)"
            value={now.hides}
            onChange={(hides) => depart({ hides })}
          />
          {now.hides && <HelpSwitches names={lesson.value === "emergence" ? ["reveal", "solver"] : ["reveal"]} />}
        </div>
      )}
      {has("script") && (
        <Checkbox label="Keep the script beside my notes, so that they work offline" {...bind("ownScript")} />
      )}
      {has("address") && <AddressLine />}
    </>
  );
}
