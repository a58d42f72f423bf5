// Imports that scripts/bundle.js resolves. "#wasm" and "#exam" are real files: see "imports" in package.json.

declare module "#wasm-packed" {
  /** The wasm module, compressed. */
  const packed: Uint8Array<ArrayBuffer>;
  export default packed;
}

declare module "#exam-packed" {
  const packed: Uint8Array<ArrayBuffer>;
  export default packed;
}

declare module "#worker" {
  /** sandbox/worker.ts, bundled. */
  const source: string;
  export default source;
}

declare module "#jobs-worker" {
  /** app/jobs/worker.ts, bundled. */
  const source: string;
  export default source;
}

declare module "#python-runtime" {
  /** What is in the site's folder `python/`, and what Pyodide takes for its lock file. */
  const runtime: { files: { name: string; size: number; integrity: string }[]; lock: object };
  export default runtime;
}

declare module "#shell" {
  /** The app's own files, and a hash of them all. */
  const shell: { files: string[]; version: string };
  export default shell;
}

declare module "*.css" {
  /** The minified style sheet, when imported `with { type: "text" }`. */
  const text: string;
  export default text;
}
