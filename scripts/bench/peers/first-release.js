// The first release, built from the repository's history.

import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { cache, run, say } from "../../shell.js";

export const FIRST_RELEASE = "6f5fded";

/** Its lifelab.js and its command. */
export function provideFirstRelease() {
  const folder = join(cache, `release-${FIRST_RELEASE}`);
  const built = { script: join(folder, "dist", "lifelab.js"), command: join(folder, "target", "release", "lifelab") };
  if (!Object.values(built).every(existsSync)) {
    say(`Building ${FIRST_RELEASE} in ${folder}. This happens once.`);
    mkdirSync(folder, { recursive: true });
    run(["git", "archive", "--output", join(folder, "source.tar"), FIRST_RELEASE]);
    run(["tar", "-xf", "source.tar"], { cwd: folder });
    run(["npm", "run", "build"], { cwd: folder });
    run(["cargo", "build", "--release"], { cwd: folder });
  }
  return built;
}
