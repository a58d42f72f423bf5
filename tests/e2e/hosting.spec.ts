import { expect, test } from "@playwright/test";

test("the app loads its wasm", async ({ page }) => {
  await page.goto("index.html");
  expect(await page.evaluate("Lifelab.ready.then(() => true)")).toBe(true);
});
