// npm's `prepare` step: builds dist/ for `npm pack`, and for an install from a git URL.

import { realpathSync } from "node:fs";
import { main, root } from "./shell.js";
import { buildSite } from "./site.js";

// npm also runs it after an `npm install` within the checkout, which should not cost a Rust build.
const { npm_command: command = "", npm_config_local_prefix: project = root, npm_config_global: global } = process.env;
const installingHere = ["install", "ci"].includes(command) && !global && realpathSync(project) === realpathSync(root);
if (!installingHere) await main(() => buildSite());
