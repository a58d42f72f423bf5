// The app's one way to the wasm and the player, which live in lifelab-full.js and must not be bundled again.

import type { Internal } from "../lifelab.ts";

const lifelab = (globalThis as unknown as { Lifelab: { ready: Promise<void>; internal: Internal } }).Lifelab;

export const { core, requestFrame, requestWork, viewBytes, drawScene, Pencil, wasmModule } = lifelab.internal;
export const wasmReady = lifelab.ready;
