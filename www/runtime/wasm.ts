// Starts the one wasm instance that every board on a page shares.

import init from "#wasm";
import packed from "#wasm-packed";

/** A module whose one function returns a v128. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

let memory: WebAssembly.Memory | undefined;

export async function startWasm(): Promise<void> {
  if (typeof WebAssembly !== "object") {
    throw new Error("Lifelab needs WebAssembly, which this browser lacks or has turned off.");
  }
  if (!WebAssembly.validate(new Uint8Array(SIMD_PROBE)) || typeof DecompressionStream !== "function") {
    throw new Error(
      "Lifelab needs WebAssembly SIMD, which this browser lacks. Try a current Chrome, Firefox or Safari.",
    );
  }
  try {
    const unpacked = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
    ({ memory } = await init({ module_or_path: await new Response(unpacked).arrayBuffer() }));
  } catch (cause) {
    const advice = "If this page has a Content-Security-Policy, its script-src needs 'wasm-unsafe-eval'.";
    throw new Error(`Lifelab could not start WebAssembly. ${advice}`, { cause });
  }
}

export function wasmMemory(): WebAssembly.Memory | undefined {
  return memory;
}

/** A view of wasm memory, not a copy. Memory that grows detaches it, so use it at once and never keep it. */
export function viewBytes(pointer: number, length: number): Uint8ClampedArray<ArrayBuffer> {
  if (!memory) throw new Error("Await Lifelab.ready first.");
  return new Uint8ClampedArray(memory.buffer, pointer, length);
}
