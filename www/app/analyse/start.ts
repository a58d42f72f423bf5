import type { Universe } from "#wasm";

/** Names the last edit up to now. What is worked out from that edit holds for as long as this is the same. */
export function startOf({ revision, lastEditGeneration }: Universe): string {
  return `${revision} ${lastEditGeneration}`;
}
