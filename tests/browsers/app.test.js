// A short walk through the app in the other two engines. LIFELAB_SHOTS names a folder for a screenshot after each test.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { By, Key } from "selenium-webdriver";
import { serve } from "../../scripts/server.js";
import { siteUnderTest } from "../../scripts/shell.js";
import { BROWSERS } from "./drivers.js";

const PATIENCE = 30_000;
const BOARD = 'document.querySelector("life-board:not(#panel *, dialog *)")';
const BLINKER = ["00000 00000 01110 00000 00000", "00000 00100 00100 00100 00000"].map((rows) =>
  rows.replaceAll(" ", Key.ENTER),
);
const ROLLED = "n = sum(np.roll(array, (i, j), (0, 1)) for i in (-1, 0, 1) for j in (-1, 0, 1)) - array";
const SOLUTIONS = {
  evolve: `import numpy as np
def evolve(array):
    ${ROLLED}
    return ((n == 3) | (n == 2) & (array == 1)) * 1.0`,
  evolution: `import numpy as np
valid_board = lambda array: np.isin(array, (0, 1)).all()
def evolution(array):
    if not valid_board(array): return "your board is not valid"
    ${ROLLED}
    return ((n == 3) | (n == 2) & (array == 1)) * 1`,
  emergence: `class Emergence:
    def __init__(self, size, kind): self.gridcolors = [[0] * size for _ in range(size)]
    def updateEmergenceGrid(self):
        old, each = self.gridcolors, range(len(self.gridcolors))
        lead = lambda r, c: sum(2 * old[i][j] - 1 for i in each for j in each if max(abs(i - r), abs(j - c)) == 1)
        self.gridcolors = [[int(lead(r, c) > 0) if lead(r, c) else old[r][c] for c in each] for r in each]`,
};

/** Tries until it works, as Playwright's actions do: WebDriver gives up on an element that is not there yet. */
async function soon(attempt) {
  for (const end = Date.now() + PATIENCE; ; await sleep(100)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

for (const [name, start] of Object.entries(BROWSERS)) {
  describe(name, () => {
    let driver;
    let quit;
    let site;
    let shots = 0;

    const read = (expression) => driver.executeScript(`return ${expression}`);
    const becomes = (expression, value) =>
      soon(async () => assert.equal(await read(expression), value, `${expression} is not ${value}`));
    const using = (path, act) => soon(async () => act(await driver.findElement(By.xpath(path))));
    const press = (label) =>
      using(`//*[self::a or self::button][.="${label}" or @aria-label="${label}"]`, (it) => it.click());
    const field = (label, act) => using(`//label[span="${label}"]/*[2]`, act);
    const type = (label, text) => field(label, (it) => it.sendKeys(text));
    const sees = (words) => becomes(`document.body.innerText.includes(${JSON.stringify(words)})`, true);
    const population = `String(${BOARD}?.universe?.population)`;
    const choose = (label, value) =>
      field(label, (it) =>
        driver.executeScript(
          'arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event("change"))',
          it,
          value,
        ),
      );

    /** A driver may answer while the old page is still there, so this waits for another. */
    async function leave(navigate) {
      const mark = await read("(window.mark = String(Math.random()))");
      await navigate();
      await becomes(`window.mark !== "${mark}" && document.readyState`, "complete");
    }

    async function open(address) {
      await leave(() => driver.get("about:blank"));
      await leave(() => driver.get(site.url + address));
      await becomes(`${BOARD}?.universe != null`, true);
      await read('addEventListener("error", ({ message }) => (window.fault = message))');
    }

    before(async () => {
      site = await serve(siteUnderTest);
      ({ driver, quit } = await start());
      await driver.get(`${site.url}embed.html`);
      await driver.manage().window().setRect({ width: 1280, height: 900 });
    });
    after(async () => {
      site?.close();
      await quit?.();
    });
    afterEach(async () => {
      const folder = process.env.LIFELAB_SHOTS;
      if (folder) writeFileSync(join(folder, `${name}-${++shots}.png`), await driver.takeScreenshot(), "base64");
      assert.equal(await read("window.fault"), null);
    });

    test("a lesson is painted, in the page's colours, and has its name for screen readers", async () => {
      await open("index.html#lesson=r-pentomino&generation=100");
      await sees("Four rules, five cells");
      await becomes(population, "109");
      const canvas = `${BOARD}.shadowRoot.querySelector("canvas")`;
      await becomes(`${canvas}.getAttribute("aria-label")?.endsWith("generation 100, population 109.")`, true);
      assert.equal(await read(`${canvas}.getAttribute("role")`), "application");
      const pixels = `new Uint32Array(${canvas}.getContext("2d").getImageData(0, 0, 500, 500).data.buffer)`;
      await becomes(`${pixels}.includes(0xff000000)`, true);
      const play = `${BOARD}.shadowRoot.querySelector(".play")`;
      assert.equal(await read(`getComputedStyle(${play}).backgroundColor`), "rgb(26, 95, 200)");
    });

    test("Share is opaque, light and dark, and its link opens the board", async () => {
      for (const [theme, colour] of Object.entries({ ink: "rgb(255, 255, 255)", dark: "rgb(34, 38, 46)" })) {
        await open(`index.html#lesson=glider&generation=3&theme=${theme}`);
        await press("Share");
        const link = await field("Link", (it) => it.getAttribute("value"));
        assert.equal(await read('getComputedStyle(document.querySelector("dialog")).backgroundColor'), colour);
        assert.equal(await read(`String(Lifelab.Universe.read(${JSON.stringify(link)}).generation)`), "3");
      }
      await choose("Share as", "figure");
      await becomes('document.querySelector("dialog img")?.naturalWidth > 100', true);
    });

    test("a click only looks, a stroke is kept, and Back returns to it", async () => {
      await open("index.html#lesson=glider");
      await sees("Valid boards");
      const click = async () =>
        driver
          .actions()
          .move({ origin: await read(`${BOARD}.shadowRoot.querySelector("canvas")`), x: 70, y: 70 })
          .click()
          .perform();
      await click();
      assert.equal(await read(population), "5");
      await press("Draw");
      await click();
      await becomes(population, "6");
      await press("3 Emergence");
      await becomes(population, "42");
      await driver.navigate().back();
      await becomes(population, "6");
      await open("index.html");
      await becomes(population, "6");
      await press("Explore");
      await press("My work");
      await becomes('document.querySelector(".kept img")?.naturalWidth', 96);
    });

    test("an edit that is saved as the page is left is kept, and does not hold up the next page", async () => {
      await open("index.html#lesson=glider");
      for (const col of [3, 5, 7]) {
        await read(`addEventListener("pagehide", () => ${BOARD}.universe.setCell(8, ${col}, 1), true)`);
        await open("index.html");
        assert.equal(await read(`${BOARD}.universe.getCell(8, ${col})`), 1);
      }
    });

    test("a page that Back brings out of the browser's cache knows what was kept since", async () => {
      await open("index.html#lesson=glider&panel=work");
      await leave(() => driver.get(`${site.url}index.html?later#lesson=glider&panel=work`));
      await type("Name", "saved later");
      await press("Save");
      await sees("saved later");
      await leave(() => driver.navigate().back());
      await becomes("location.search", "");
      await sees("saved later");
    });

    test("two boards are checked, and a reload keeps them", async () => {
      await open("index.html#panel=check");
      await choose("How", "pair");
      await type("The start board", BLINKER[0]);
      await type("Your board", BLINKER[1]);
      await press("Check");
      await sees("Correct up to generation 1");
      await leave(() => driver.navigate().refresh());
      await sees("Correct up to generation 1");
    });

    test("a hypothesis is scored, and a board analysed and compared", async () => {
      await open("index.html#puzzle=emergence");
      await press("Test this hypothesis");
      await sees("642 of 700 cells");
      await open("index.html#lesson=glider&panel=analyse");
      await sees("c/4 diagonal");
      await press("Compare");
      await sees("They first differ at generation 25");
    });

    const EXERCISE = 'document.querySelector("life-exercise")';
    const check = (code) =>
      driver.executeAsyncScript(`${EXERCISE}.code = arguments[0]; ${EXERCISE}.check().then(arguments[1])`, code);

    test("a large board is identified in a worker", async () => {
      await open("index.html#board=9$9b3o!&size=600x600&edges=dead&panel=board");
      await read(
        "void (window.Worker = class extends window.Worker { terminate() { window.ended = true; super.terminate(); } })",
      );
      await press("Analyse");
      await sees("What it settles into");
      assert.equal(await read("window.ended"), true);
    });

    test("JavaScript is checked in the sandbox", async () => {
      await open("index.html#exercise=evolve&language=javascript");
      await becomes(`${EXERCISE}?.shadowRoot.querySelector(".cm-content") != null`, true);
      assert.deepEqual((await check("const evolve = (board) => board;")).bugs, ["unchanged"]);
    });

    test("each lesson is solved in Python", async () => {
      await driver.manage().setTimeouts({ script: 240_000 });
      await open("index.html#exercise=evolve");
      for (const [lesson, code] of Object.entries(SOLUTIONS)) {
        await choose("Exercise", lesson);
        await becomes(`${EXERCISE}?.getAttribute("assignment")`, lesson);
        const { verdict, summary } = await check(code);
        assert.equal(verdict, "correct", summary);
      }
    });

    test("an embed steps", async () => {
      await open("embed.html#lesson=glider");
      await soon(async () => (await read(`${BOARD}.shadowRoot.querySelector(".step")`)).click());
      await becomes(`${BOARD}.shadowRoot.querySelector("[part=generation]").textContent`, "1");
    });
  });
}
