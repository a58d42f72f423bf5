// npm run build [-- --dev]

import { main, say } from "./shell.js";
import { buildSite } from "./site.js";

await main(async () => {
  await buildSite({ dev: process.argv.includes("--dev") });
  say("dist/ is up to date.");
});
