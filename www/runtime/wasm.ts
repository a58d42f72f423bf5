// Starts the one wasm instance that every board on a page shares.

import init from "#wasm";
import packed from "#wasm-packed";
import { startPacked } from "./packed.ts";

let module: WebAssembly.Module;
let memory: WebAssembly.Memory | undefined;

export async function startWasm(): Promise<void> {
  ({ memory } = await startPacked(packed, async (bytes) => {
    module = await WebAssembly.compile(bytes);
    return init({ module_or_path: module });
  }));
}

/** For a worker to make an instance of its own. */
export function wasmModule(): WebAssembly.Module {
  return module;
}

export function wasmMemory(): WebAssembly.Memory | undefined {
  return memory;
}

/** A view of wasm memory, not a copy. Memory that grows detaches it, so use it at once and never keep it. */
export function viewBytes(pointer: number, length: number): Uint8ClampedArray<ArrayBuffer> {
  if (!memory) throw new Error("Await Lifelab.ready first.");
  return new Uint8ClampedArray(memory.buffer, pointer, length);
}
