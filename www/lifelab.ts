// The entry of lifelab.js: the global `Lifelab` and the <life-board> element.

import * as core from "#wasm";
import { drawScene } from "./player/canvas.ts";
import { defineElement } from "./player/element.ts";
import { Pencil } from "./player/pencil.ts";
import { requestFrame, requestWork } from "./runtime/scheduler.ts";
import { startWasm, viewBytes, wasmMemory, wasmModule } from "./runtime/wasm.ts";

/** What Lifelab's own pages use beyond the public interface. It changes without notice. */
const internal = { core, requestFrame, requestWork, viewBytes, drawScene, Pencil, wasmModule };
export type Internal = typeof internal;

// A page may include the script twice. The first copy serves every board.
if (!customElements.get("life-board")) {
  const script = document.currentScript;
  const appUrl =
    script instanceof HTMLScriptElement && /^(https?|file):/.test(script.src)
      ? new URL("index.html", script.src).href
      : "";
  const ready = startWasm();
  // Each board shows the reason, so a page that never awaits `ready` has nothing to handle.
  ready.catch(() => {});
  const lifelab = {
    ready,
    Universe: core.Universe,
    get memory() {
      return wasmMemory();
    },
  };
  Object.assign(globalThis, { Lifelab: Object.defineProperty(lifelab, "internal", { value: internal }) });
  defineElement(ready, appUrl);
}
