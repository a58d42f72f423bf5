// A static file server on this machine's loopback address, for `npm start`, the tests and the benchmarks.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, posix } from "node:path";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".gif": "image/gif",
};

/**
 * Serves `folder` at the path `base`. Port 0 takes any free port. `pages` adds files by name.
 * @param {string} folder
 * @param {{ port?: number, base?: string, headers?: Record<string, string>, pages?: Record<string, string> }} [options]
 */
export async function serve(folder, { port = 0, base = "/", headers = {}, pages = {} } = {}) {
  const server = createServer(async (request, response) => {
    try {
      const asked = decodeURIComponent(new URL(request.url ?? "/", "http://localhost").pathname);
      // Normalising an absolute path removes every "..", so nothing outside the folder can be named.
      const path = posix.normalize(asked.replaceAll("\\", "/")).replace(/\/$/, "/index.html");
      if (!path.startsWith(base)) throw new Error("outside the site");
      const name = path.slice(base.length);
      const body = Object.hasOwn(pages, name) ? pages[name] : await readFile(join(folder, name));
      const type = TYPES[extname(name)] ?? "text/plain; charset=utf-8";
      response.writeHead(200, { "content-type": type, "cache-control": "no-cache", ...headers }).end(body);
    } catch {
      response.writeHead(404, { "content-type": "text/plain" }).end("Not found");
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://localhost:${address.port}${base}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
