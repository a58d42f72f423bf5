// The data is JSON so that tests/native/library.rs can run it.
import guide from "./rules.json" with { type: "json" };

/**
 * A line about each named rule, and a board that shows it off. The board is any text that Lifelab reads.
 * Where there is a `soup`, the board is to be filled at random to that density.
 */
export const RULE_GUIDE: Record<string, { description: string; board: string; soup?: number }> = guide;
