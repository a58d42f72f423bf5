import init from "#wasm";
import packed from "#wasm-packed";

const unpacked = new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")));
const ready = unpacked.arrayBuffer().then((bytes) => init({ module_or_path: bytes }));
Object.assign(globalThis, { Lifelab: { ready } });
