// What the tests of the two lab panels have in common.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { providePython } from "../../scripts/setup/python.js";

export function fixture(name: string): string {
  return readFileSync(new URL(`../fixtures/lab/${name}`, import.meta.url), "utf8");
}

/** What a Python program prints. */
export function python(code: string): string {
  return execFileSync(providePython(), ["-"], { input: code, encoding: "utf8" });
}

/** Checks the page as it stands at 360 px, in both themes. */
export async function expectUsableOnAPhone(page: Page): Promise<void> {
  await page.setViewportSize({ width: 360, height: 740 });
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page }).analyze();
    expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
}
