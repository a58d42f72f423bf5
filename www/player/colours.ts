// The colours that the host's CSS gives a board.

import type { View } from "#wasm";
import { h } from "../runtime/dom.ts";
import { type Colours, rgbOf } from "./layers.ts";

/** In the order of `View.colours`. */
const NAMES = ["background", "dead", "alive", "grid", "text"] as const;

/** Lays the host's colours over the view's theme, and gives the result. `root` is the host's shadow root. */
export function takeHostColours(view: View, host: CSSStyleDeclaration, root: Node): Colours {
  NAMES.forEach((name, index) => {
    const colour = host.getPropertyValue(`--life-${name}`).trim();
    if (!colour || !CSS.supports("color", colour)) return;
    // The canvas is opaque, so what is translucent lies over the background or the dead cells.
    const beneath = view.colours()[index <= 1 ? 0 : 1];
    view.setColour(index, rgbOf(resolve(colour, root), beneath));
  });
  const [background, dead, alive, grid, text] = view.colours();
  return { background, dead, alive, grid, text };
}

/** What `currentColor`, `light-dark()` and their like mean on the host. */
function resolve(colour: string, root: Node): string {
  const probe = root.appendChild(h("span", { hidden: true }));
  probe.style.color = colour;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}
