// The board that a history entry showed when it was last left.
//
// A sandboxed frame may touch neither its history nor its storage. It then has only its address, and the
// autosave says that nothing is kept.

const HANDOVER = "lifelab:entry";

interface Entry {
  version: 1;
  link: string;
}

function unlessForbidden(action: () => void): void {
  try {
    action();
  } catch {
    // See above.
  }
}

export function linkInHistory(): string | undefined {
  const entry: Partial<Entry> | null = history.state;
  return entry?.version === 1 && typeof entry.link === "string" ? entry.link : undefined;
}

export function recordInHistory(link: string, address?: string): void {
  const entry: Entry = { version: 1, link };
  unlessForbidden(() => history.replaceState(entry, "", address));
}

export function recordAddress(address: string): void {
  unlessForbidden(() => history.replaceState(history.state, "", address));
}

/** A reload has read its entry before the page hears that it is leaving, so the last change goes by storage. */
export function handOverEntry(): void {
  if (linkInHistory()) unlessForbidden(() => sessionStorage.setItem(HANDOVER, JSON.stringify(history.state)));
}

export function takeOverEntry(): void {
  unlessForbidden(() => {
    const handedOver = sessionStorage.getItem(HANDOVER);
    sessionStorage.removeItem(HANDOVER);
    const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    if (handedOver && navigation?.type === "reload") history.replaceState(JSON.parse(handedOver), "");
  });
}
