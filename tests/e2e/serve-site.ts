import { serve } from "../../scripts/server.js";
import { dist } from "../../scripts/shell.js";

/** Serves dist/ on a free port for the whole run. */
export default async function serveSite() {
  const site = await serve(dist);
  process.env.LIFELAB_URL = site.url;
  return site.close;
}
