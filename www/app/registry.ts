// Every panel and dialog, in the order of their buttons.

import { analysePanel } from "./analyse/panel.ts";
import type { Action, Panel } from "./app.ts";
import { boardPanel } from "./board/panel.ts";
import { checkPanel } from "./check/panel.ts";
import { comparePanel } from "./compare/panel.ts";
import { discoverPanel } from "./discover/panel.ts";
import { exportAction } from "./export/action.ts";
import { helpAction } from "./help.ts";
import { importAction } from "./import/action.ts";
import { lessonsPanel } from "./lessons/panel.ts";
import { libraryPanel } from "./library/panel.ts";
import { shareAction } from "./share/dialog.ts";

export const PANELS: Panel[] = [
  lessonsPanel,

  boardPanel,

  libraryPanel,

  analysePanel,
  comparePanel,

  checkPanel,
  discoverPanel,
];

export const ACTIONS: Action[] = [
  importAction,
  exportAction,

  helpAction,

  shareAction,
];
