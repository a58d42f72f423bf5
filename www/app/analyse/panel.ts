// The Analyse panel: what becomes of the board, its plot, and its counts. While the panel is closed,
// nothing here runs unless the user has asked to stop when settled.

import "./analyse.css";
import { h } from "../../runtime/dom.ts";
import type { Panel } from "../app.ts";
import { CountsSection } from "./counts.ts";
import { FateSection } from "./fate.ts";
import { PlotSection } from "./plot.ts";

export const analysePanel: Panel = {
  id: "analyse",
  label: "Analyse",
  build(app) {
    const [fate, plot, counts] = [new FateSection(app), new PlotSection(app), new CountsSection(app)];
    const setShown = (shown: boolean) => {
      for (const part of [fate, plot, counts]) {
        part.shown = shown;
        part.refresh();
      }
    };
    const parts = [fate.element, plot.element, fate.census, counts.element];
    return {
      element: h("div", { class: "stack" }, h("h2", {}, "Analyse"), ...parts),
      shown: () => setShown(true),
      hidden: () => setShown(false),
    };
  },
};
