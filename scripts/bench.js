// npm run bench [-- NAME...]: every module in scripts/bench/, or the named ones.
// A module's default export takes no arguments and returns its rows: see measure.js.

import { readdirSync } from "node:fs";
import { Failure, main, say } from "./shell.js";
import { buildSite } from "./site.js";

await main(async () => {
  const all = readdirSync(new URL("bench", import.meta.url))
    .filter((file) => file.endsWith(".js"))
    .map((file) => file.slice(0, -".js".length));
  const names = process.argv.slice(2);
  const unknown = names.find((name) => !all.includes(name));
  if (unknown) throw new Failure(`There is no benchmark "${unknown}". Use any of: ${all.join(", ")}.`);

  await buildSite();
  // Imported late, because Playwright may have been installed only just now.
  const { describeMachine, table } = await import("./measure.js");
  console.log(describeMachine());
  const missed = [];
  for (const name of names.length > 0 ? names : all) {
    say(`npm run bench -- ${name}`);
    /** @type {import("./measure.js").Row[]} */
    const rows = await (await import(`./bench/${name}.js`)).default();
    console.log(table(rows));
    missed.push(...rows.filter((row) => row.met === false).map((row) => `  ${name}: ${row.what}`));
  }
  if (missed.length > 0) throw new Failure(`Targets missed:\n${missed.join("\n")}`);
});
