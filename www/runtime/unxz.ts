// "#unpack", for the released lifelab.js. It is slower than gzip, and saves an eighth of the download.

import { XzReadableStream } from "xz-decompress";
import { unfoldCrcTables } from "./crc-tables.js";

export async function unpack(packed: ReadableStream<Uint8Array>): Promise<ArrayBuffer> {
  const wasm = await new Response(new XzReadableStream(packed)).arrayBuffer();
  // The library would keep its own wasm, and that one's memory, for a second file.
  Object.assign(XzReadableStream, { _moduleInstance: undefined, _moduleInstancePromise: undefined });
  unfoldCrcTables(new DataView(wasm));
  return wasm;
}
