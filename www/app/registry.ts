// Every panel and dialog, in the order of their buttons.

import type { Action, Panel } from "./app.ts";
import { boardPanel } from "./board/panel.ts";
import { checkPanel } from "./check/panel.ts";
import { discoverPanel } from "./discover/panel.ts";
import { helpAction } from "./help.ts";
import { lessonsPanel } from "./lessons/panel.ts";
import { shareAction } from "./share/dialog.ts";

export const PANELS: Panel[] = [
  lessonsPanel,

  boardPanel,

  // library

  // analyse, compare

  checkPanel,
  discoverPanel,
];

export const ACTIONS: Action[] = [
  // import, export

  helpAction,

  shareAction,
];
