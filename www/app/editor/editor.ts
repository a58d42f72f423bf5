// The editor's state: the tool in hand, the selection, the ghost and the clipboard.

import type { Cell, Clip } from "#wasm";
import type { Tool } from "../../player/pencil.ts";
import type { Player } from "../../player/player.ts";
import type { Ghost } from "../../player/stage.ts";
import { bottomRight, nearestOn, topLeft } from "../../runtime/cells.ts";
import { borrow, formatNumber } from "../../runtime/dom.ts";
import type { App } from "../app.ts";
import { core, Pencil } from "../core.ts";
import { isElsewhere } from "../ui.ts";
import { PlaceTool, SelectTool, ShapeTool } from "./tools.ts";

export type ToolName = "draw" | "erase" | "pan" | "select" | "line" | "rectangle";

const TOOL_KEYS: Record<string, ToolName | undefined> = {
  d: "draw",
  e: "erase",
  p: "pan",
  s: "select",
  l: "line",
  b: "rectangle",
};

export class Editor {
  readonly player: Player;
  tool: ToolName = "draw";
  /** Whether a pasted or library pattern is waiting to be placed. */
  holding = false;
  /** Called whenever any of the editor's state changes. */
  onchange = () => {};

  #app: App;
  #tools: Record<ToolName, Tool | undefined>;
  #placeTool = new PlaceTool(this);
  /** The last copy, for where the system's clipboard is out of reach. */
  #copied = "";
  #shape = "";

  constructor(app: App) {
    const { player } = app;
    this.#app = app;
    this.player = player;
    this.#tools = {
      draw: new Pencil(player),
      erase: new Pencil(player, true),
      pan: undefined,
      select: new SelectTool(this),
      line: new ShapeTool(this, (from, to) => core.Clip.line(from, to)),
      rectangle: new ShapeTool(this, (from, to) => core.Clip.rectangle(from, to, false)),
    };
    const forgetIfReshaped = () => {
      const { rows, cols, runId } = player.universe;
      if (this.#shape !== `${rows} ${cols} ${runId}` && player.selection) this.select(undefined);
      this.#shape = `${rows} ${cols} ${runId}`;
    };
    app.on("edit", forgetIfReshaped);
    forgetIfReshaped();
    app.on("load", () => this.dismiss());
    for (const type of ["copy", "cut", "paste"] as const)
      document.addEventListener(type, (event) => this.#hearClipboard(event));
  }

  use(tool: ToolName): void {
    this.player.cursor.release();
    this.tool = tool;
    if (this.player.settings.clickSteps) this.player.choose({ click: "edit" });
    if (tool !== "select") this.select(undefined);
    this.#letGo();
  }

  /** Drops the selection, and whatever is in hand. */
  dismiss(): void {
    this.player.cursor.release("cancel");
    this.select(undefined);
    this.#letGo();
  }

  /** Takes `clip` in hand, and will free it. */
  hold(clip: Clip): void {
    const { player } = this;
    this.use(this.tool);
    this.select(undefined);
    this.holding = true;
    player.tool = this.#placeTool;
    this.setGhost({ clip, corner: [0n, 0n] });
    this.#placeTool.hover(player.cursor.cell ?? player.stage.view.cellAt(...player.stage.middle));
    player.stage.canvas.focus({ preventScroll: true });
    this.onchange();
  }

  place(): void {
    this.dropGhost({});
    this.#letGo();
  }

  select(corners: readonly [Cell, Cell] | undefined): void {
    const [a, b] = corners?.map((corner) => nearestOn(this.player.universe, corner)) ?? [];
    this.player.selection = corners && [topLeft(a, b), bottomRight(a, b)];
    this.player.invalidate("marks");
    this.onchange();
  }

  selectAll(): void {
    const [first, last] = this.player.universe.extent();
    this.use("select");
    this.select(first && [first, last]);
  }

  setGhost(ghost: Ghost | undefined): void {
    const old = this.player.ghost;
    if (old && old.clip !== ghost?.clip) old.clip.free();
    this.player.ghost = ghost;
    this.player.invalidate();
  }

  /** Makes `clip` the ghost, as near to `corner` as keeps all of it on the board, if it fits. */
  carry(clip: Clip, corner: Cell): void {
    const { rows, cols } = this.player.universe;
    const fits = rows && cols && clip.rows <= rows && clip.cols <= cols;
    this.setGhost({
      clip,
      corner: fits ? nearestOn({ rows: rows - clip.rows + 1, cols: cols - clip.cols + 1 }, corner) : corner,
    });
  }

  /** Writes the ghost to the board, as one edit. */
  dropGhost({ erase = false, replacesSelection = false }): void {
    const { ghost, universe } = this.player;
    if (!ghost) return;
    const { clip, corner } = ghost;
    try {
      const outside = this.#edit(() => {
        if (replacesSelection) this.#paintSelection(true);
        return universe.stamp(clip, corner, erase);
      });
      if (replacesSelection)
        this.select([corner, [corner[0] + BigInt(clip.rows - 1), corner[1] + BigInt(clip.cols - 1)]]);
      if (outside > 0 && (this.holding || replacesSelection)) {
        this.player.say(
          `${formatNumber(outside)} of the cells fell outside the board. Undo takes this back; Board sets a larger size.`,
        );
      }
    } finally {
      this.setGhost(undefined);
    }
  }

  copySelection(): Clip {
    return this.player.universe.copy(...this.#selection());
  }

  /** Turns or flips what is in hand, or else the selection about its middle. */
  transform(change: (clip: Clip) => void): void {
    const held = this.holding ? this.player.ghost : undefined;
    const { clip, corner } = held ?? { clip: this.copySelection(), corner: this.#selection()[0] };
    const [rows, cols] = [clip.rows, clip.cols];
    change(clip);
    this.carry(clip, [corner[0] + BigInt(rows - clip.rows) / 2n, corner[1] + BigInt(cols - clip.cols) / 2n]);
    if (!held) this.dropGhost({ replacesSelection: true });
  }

  fill(): void {
    this.#edit(() => this.#paintSelection(false));
  }

  clear(): void {
    this.#edit(() => this.#paintSelection(true));
  }

  /** Gives the selection as RLE, and keeps it for `paste`. */
  copy(cutting: boolean): string {
    const { universe, settings } = this.player;
    this.#copied = borrow(this.copySelection(), (clip) => clip.rle(settings.hidesRule ? undefined : universe.rule));
    if (cutting) this.clear();
    this.player.say(cutting ? "Cut." : "Copied.");
    return this.#copied;
  }

  paste(text: string): void {
    if (!text && !this.#copied) throw new Error("There is nothing to paste. Copy a selection, or press Ctrl+V.");
    this.hold(borrow(core.Input.read(text || this.#copied, {}), (input) => core.Clip.of(input)));
  }

  runShortcut(event: KeyboardEvent): void {
    const key = (event.ctrlKey || event.metaKey ? "Ctrl+" : "") + event.key.toLowerCase();
    const [tool, selected] = [TOOL_KEYS[key], this.player.selection !== undefined];
    const turnable = selected || this.holding;
    const actions: Record<string, false | (() => void) | undefined> = {
      "Ctrl+a": () => this.selectAll(),
      escape: turnable && (() => this.dismiss()),
      r: turnable && (() => this.transform((clip) => clip.turn())),
      h: turnable && (() => this.transform((clip) => clip.flip(false))),
      v: turnable && (() => this.transform((clip) => clip.flip(true))),
      i: selected && (() => this.fill()),
      delete: selected && (() => this.clear()),
      backspace: selected && (() => this.clear()),
    };
    const action = tool ? () => this.use(tool) : actions[key];
    if (!action || event.altKey) return;
    event.preventDefault();
    if (!this.holding) this.player.cursor.release();
    this.player.attempt(action);
  }

  #hearClipboard(event: ClipboardEvent): void {
    const { clipboardData: data, type } = event;
    if (!data || event.defaultPrevented || isElsewhere(event) || document.body.dataset.panel === "page") return;
    if (type !== "paste" && (!this.player.selection || getSelection()?.toString())) return;
    event.preventDefault();
    this.player.attempt(() => {
      if (type !== "paste") data.setData("text/plain", this.copy(type === "cut"));
      else this.#pasteOrOpen(data.getData("text/plain"));
    });
  }

  /** A pattern is stamped. A whole board, a link, or anything that needs a second look goes to the import dialog. */
  #pasteOrOpen(text: string): void {
    let stamps = false;
    try {
      stamps = !text || borrow(core.Input.read(text, {}), (input) => input.fitsOn(this.player.universe));
    } catch {
      // The dialog shows the error in its place.
    }
    if (stamps) this.paste(text);
    else this.#app.show("import", { text });
  }

  #selection(): readonly [Cell, Cell] {
    if (!this.player.selection) throw new Error("Select some cells first.");
    return this.player.selection;
  }

  #paintSelection(erase: boolean): void {
    const [first, last] = this.#selection();
    borrow(core.Clip.rectangle(first, last, true), (solid) => this.player.universe.stamp(solid, first, erase));
  }

  /** One undo takes back all of `change`, and if it throws nothing is left of it. */
  #edit<Result>(change: () => Result): Result {
    const { universe } = this.player;
    universe.beginEdit();
    try {
      return change();
    } catch (error) {
      universe.abandonEdit();
      throw error;
    }
  }

  #letGo(): void {
    this.holding = false;
    this.setGhost(undefined);
    this.player.tool = this.#tools[this.tool];
    this.onchange();
  }
}
