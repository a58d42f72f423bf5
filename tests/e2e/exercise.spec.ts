// Writing, running and checking code in the page.

import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import { providePython } from "../../scripts/setup/python.js";
import { expectUsableOnAPhone } from "./access.ts";
import { check, codeOf, exercise, LOOPS, MAJORITY, notes, run, SCRIPT, TYPED, write } from "./exercise.ts";
import { download, fixture, test } from "./fixtures.ts";

const STARTING = { timeout: 120_000 };
const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
const result = (page: Page) => exercise(page).locator(".result");
const marked = (page: Page) => exercise(page).locator(".cm-gutterElement.marked");

test.beforeEach(() => test.setTimeout(240_000));

test("Run stops at the first cell that differs, and Check marks the line and gives a hint at a time", async ({
  page,
}) => {
  await page.goto("#lesson=r-pentomino");
  await page.getByRole("link", { name: "Write the program" }).click();
  await expect(exercise(page)).toContainText("def evolve(array):");
  await run(page, `${LOOPS.replace("(c + j) % cols", "min(c + j, cols - 1)")}print("loaded", 6 * 7)\n`);
  await page.getByRole("slider", { name: "Speed" }).fill("6", STARTING);
  // The R-pentomino first reaches across that edge in generation 24.
  await expect(result(page)).toContainText("Stopped at generation 24. Your code gets 1 cell wrong", STARTING);
  await expect(result(page)).toContainText("loaded 42");
  await expect(result(page)).toContainText(
    "[9, 47] should depend on [8, 0], [9, 0] and [10, 0], but a change there",
    STARTING,
  );
  await expect(result(page).getByRole("figure")).toHaveText([
    /^Yours/,
    /^Right/,
    /^Your code reads/,
    /^It should read/,
  ]);
  await expectUsableOnAPhone(page);
  await button(page, "Back").click();
  await expect(result(page)).toContainText("Generation 23");
  await expect(result(page)).not.toContainText("Stopped");

  await button(page, "Check").click();
  await expect(marked(page)).toHaveText("12", STARTING);
  const hints = page.getByRole("list", { name: "Hints" }).getByRole("listitem");
  await expect(hints).toHaveText([/missed or misread at an edge/]);
  await button(page, /Next hint/).click();
  await expect(hints).toHaveCount(2);
  await expectUsableOnAPhone(page);
  await button(page, "Look at line 12").click();
  await page.keyboard.type(" ");
  await expect(marked(page)).toHaveCount(0);
  await expect(result(page)).toContainText("You have changed the code since");
  expect(await check(page, LOOPS)).toMatchObject({ file: "evolve.py", verdict: "correct", points: 10, lines: [] });
});

test("prints and tracebacks have the student's own lines, and neither a plot nor SciPy is blamed @slow", async ({
  page,
}) => {
  await page.goto("#exercise=evolve");
  await run(page, LOOPS.replace("    new =", '    print("rows", rows)\n    new =').replace("(r + i) % rows", "r + i"));
  const traceback = result(page).locator(".traceback");
  await expect(traceback).toContainText(
    /^[^\n]*\n {2}File "evolve.py", line 13, in evolve\n.*\nIndexError: index 48/,
    STARTING,
  );
  await expect(result(page)).toContainText("rows 48");
  await expect(marked(page)).toHaveText("13");

  await run(page, `${LOOPS}\nprint("before")\nevolve(bord)\nprint("after")`);
  await expect(traceback).toContainText(/line 18, in <module>.*NameError: name 'bord'/s, STARTING);
  await expect(result(page).locator(".listing")).not.toContainText("after");
  await run(page, LOOPS.replace("n = 0", "n = (0"));
  await expect(result(page)).toContainText("Python can't read line 8", STARTING);
  await expect(marked(page)).toHaveText("8");

  const plotting = `import matplotlib.pyplot as plt\n${LOOPS.replace("    return", "    plt.imshow(new)\n    return")}plt.show()`;
  expect((await check(page, plotting)).verdict).toBe("correct");
  const convolving = `from scipy.signal import convolve2d\nimport numpy as np\ndef evolve(a):
    n = convolve2d(a, np.ones((3, 3)), mode="same", boundary="wrap") - a\n    return (n == 3) | (n == 2) & (a == 1)`;
  expect((await check(page, convolving)).verdict).toBe("not-run");
  await expect(result(page)).toContainText(
    "pip install lifelab-*.whl scipy && lifelab grade evolve.py --assignment evolve",
  );
  await run(page, convolving);
  await expect(result(page)).toContainText("pip install", STARTING);
  await expect(result(page).locator(".wrong")).toHaveCount(0);
});

test("JavaScript is played with its prints, and a cell that it should not read is named", async ({ page }) => {
  await page.goto("#exercise=evolve&language=javascript");
  await run(
    page,
    `${SCRIPT.replace("for (const j of [-1, 0, 1])", "for (const j of [-1, 0, 2])")}console.log("size", [48, 48]);`,
  );
  await expect(result(page)).toContainText("Stopped at generation 1.");
  await expect(result(page)).toContainText("size [48,48]");
  await expect(result(page)).toContainText("[9, 9] depends on [8, 11], [9, 11] and [10, 11], and should not");
  await run(page, SCRIPT.replace(" + rows) % rows", ")"));
  await expect(result(page).locator(".traceback")).toContainText(/^TypeError.*\n {2}at line 5: for/);
  await expect(marked(page)).toHaveText("5");
});

test("each lesson is solved with the keyboard alone, at phone size @slow", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 667 });
  const tabTo = async (target) => {
    for (let presses = 0; !(await target.evaluate((it) => it.matches(":focus"))); presses++) {
      expect(presses).toBeLessThan(40);
      await page.keyboard.press("Tab");
    }
  };
  await page.goto("#panel=write");
  for (const [name, points] of [
    ["evolve", ": 10 of 10"],
    ["evolution", ": 9 of 9"],
    ["emergence", ""],
  ]) {
    if (name !== "evolve") {
      await tabTo(page.getByRole("combobox", { name: "Exercise" }));
      await page.keyboard.press("ArrowDown");
    }
    await expect(exercise(page)).toHaveAttribute("assignment", name);
    await tabTo(page.getByRole("textbox", { name: "Your code" }));
    await page.keyboard.press("Control+a");
    await page.keyboard.type(TYPED[name]);
    await page.keyboard.press("Escape");
    await tabTo(button(page, "Check"));
    await page.keyboard.press("Enter");
    await expect(result(page).getByRole("heading").first()).toContainText(`Correct${points}`, STARTING);
    await expect(result(page).getByRole("heading").first()).toBeInViewport();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  }
});

test("code outlasts the tab, follows another tab, and is never lost to a file or the starter", async ({
  page,
  context,
}) => {
  await page.goto("#exercise=evolve");
  await page.getByRole("textbox", { name: "Your code" }).press("Control+End");
  await page.keyboard.type("# mine?");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  const [mine, other] = [await codeOf(page), await context.newPage()];
  await other.goto("#panel=work");
  await button(other, /Open Evolve an R-pentomino/).click();
  await expect(exercise(other)).toContainText("# mine?");

  const drop = async (name: string, text: string) => {
    const dataTransfer = await page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([file.text], file.name));
        return transfer;
      },
      { name, text },
    );
    await exercise(page).locator(".cm-content").dispatchEvent("drop", { dataTransfer });
  };
  await drop("work.ipynb", '{"cells": [');
  await expect(exercise(page)).toContainText("work.ipynb is damaged or cut short at line 1.");
  expect(await codeOf(page)).toBe(mine);
  const cells = [
    ["markdown", "Words"],
    ["code", "%matplotlib inline\nx = 1"],
    ["code", "y = 2"],
  ];
  await drop("work.ipynb", JSON.stringify({ cells: cells.map(([cell_type, source]) => ({ cell_type, source })) }));
  await expect(exercise(other)).toContainText("y = 2");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  const file = await download(page, "Download");
  expect([file.name, file.text]).toEqual(["evolve.py", "# %%\n%matplotlib inline\nx = 1\n\n# %%\ny = 2\n"]);

  await page.close();
  await other.reload();
  await button(other, "Bring back earlier code").click();
  expect(await codeOf(other)).toBe(mine);
  await button(other, "Start again").click();
  await expect(exercise(other)).not.toContainText("# mine?");
  await button(other, "Bring back earlier code").click();
  expect(await codeOf(other)).toBe(mine);
});

test("code that was stored in version 1 opens whole", async ({ page }) => {
  await page.goto("licences.txt");
  await page.evaluate((records) => Object.assign(localStorage, records), JSON.parse(fixture("code-v1.json")));
  await page.goto("index.html#exercise=evolve");
  await button(page, "Bring back earlier code").waitFor();
  expect(await codeOf(page)).toBe("def evolve(array):\n    return array  # é\n");
});

test("in notes, each exercise has its starter and its own code, and says what is wrong with its attributes", async ({
  page,
  host,
}) => {
  const pages = {
    "notes.html": notes(`<script>addEventListener("keydown", (event) => event.preventDefault())</script>
      <life-exercise language="javascript">
        function step(board) {
          return 1 &lt; 2;
        }
      </life-exercise>
      <life-exercise language="javascript" edges="dead"></life-exercise>
      <life-exercise language="javascript" edges="dead"></life-exercise>
      <life-exercise assignment="evolv">kept</life-exercise>
      <life-exercise>if a<b: pass</life-exercise>`),
  };
  await page.goto(`${await host({ pages })}notes.html`);
  expect(await codeOf(page)).toBe("function step(board) {\n  return 1 < 2;\n}\n");
  await expect(exercise(page, 3)).toContainText('There is no exercise "evolv".');
  await expect(exercise(page, 3).evaluate((it) => it.check())).rejects.toThrow("evolv");
  await expect(exercise(page, 4)).toContainText("Write &lt; for <");
  await exercise(page).getByRole("textbox").pressSequentially("// s/");
  expect((await check(page, SCRIPT, 1)).bugs).toEqual(["wrapped-edges"]);
  await page.reload();
  expect([await codeOf(page, 1), await codeOf(page)]).toEqual([SCRIPT, expect.stringContaining("// s/")]);
  await expect(exercise(page, 2)).toContainText("function step(board)");

  // The author mends the starter code.
  pages["notes.html"] = pages["notes.html"].replace("1 &lt; 2", "board");
  await page.reload();
  await exercise(page).getByRole("button", { name: "Bring back earlier code" }).click();
  expect(await codeOf(page)).toContain("// s/");
});

test("a teacher's form gives a link, an embed and a file that all mark alike @slow", async ({ page, host }) => {
  await page.goto("#panel=make-exercise");
  const field = (name: string) => page.getByRole("textbox", { name, exact: true });
  await field("Title").fill('High <b>"Life"</b>');
  await field("Rule, such as B36/S23").fill("B36/S2x3");
  await expect(page.getByRole("status").filter({ hasText: /B36\/S2x3|"x"/ })).toBeVisible();
  await field("Rule, such as B36/S23").fill("B36/S23");
  await field("Function").fill("evolve");
  await field("Points").fill("2.5");
  const starter = "def evolve(array):\n    pass  # '''</script>\n";
  await field("Starter code, if not this").fill(starter);
  await expectUsableOnAPhone(page);
  const link = await field("Link").inputValue();
  await page.getByRole("combobox", { name: "Hand out as" }).selectOption("html");
  const html = await field("HTML").inputValue();
  await page.getByRole("combobox", { name: "Hand out as" }).selectOption("file");
  const { path } = await download(page, "Download assignment.toml");

  const right = LOOPS.replace("n == 3 or", "n == 3 or (n == 6 and array[r, c] == 0) or");
  const submission = test.info().outputPath("life.py");
  writeFileSync(submission, right);
  for (const assignment of [path, link.split("exercise=")[1]]) {
    const words = ["-m", "lifelab", "grade", submission, "--assignment", assignment, "--json"];
    expect(JSON.parse(spawnSync(providePython(), words, { encoding: "utf8" }).stdout).points).toBe(2.5);
  }
  // The embed's script is on another origin than the notes.
  const lifelab = await host({ headers: { "access-control-allow-origin": "*" } });
  const embed = html.replace(/http:[^"]*\//, lifelab);
  for (const address of [
    link,
    `${await host({ pages: { "notes.html": `<link rel="icon" href="data:,">${embed}` } })}notes.html`,
  ]) {
    await page.goto(address);
    await expect.poll(() => codeOf(page)).toBe(starter);
    expect((await check(page, right)).points).toBe(2.5);
    expect((await check(page, LOOPS)).bugs).toEqual(["wrong-rule"]);
  }
});

test("each version of the code for Emergence is a hypothesis in the log, and the rule is never told @slow", async ({
  page,
}) => {
  await page.goto("#exercise=emergence");
  await expect(exercise(page)).toContainText("class Emergence");
  const right = (await codeOf(page)).replace(/\n +pass\n/, MAJORITY);
  const secret = /majority|neighbour|should read|\btie\b|vote/i;
  await run(page, right.replace("== 1]", "<= 1]"));
  await expect(result(page)).toContainText(/Your result for .* depends on/, STARTING);
  await expect(page.locator("#panel")).toContainText(/Hypothesis 1 in your log: 9\d(\.\d)?%: \d+ of 700 cells/);
  expect(await result(page).innerText()).not.toMatch(secret);
  await button(page, "Check").click();
  await expect(result(page)).toContainText("leave the example's at frame 1", STARTING);
  expect(await result(page).innerText()).not.toMatch(secret);
  expect((await check(page, right)).verdict).toBe("correct");
  await expect(page.locator("#panel")).toContainText("Hypothesis 2 in your log: 100%: 700 of 700 cells");

  await page.getByRole("link", { name: /write your report/ }).click();
  await page.reload();
  await expect(page.locator(".log > li")).toHaveCount(2);
  const { text } = await download(page, "Download as Markdown");
  expect(text).toContain(`\`\`\`python\n${right.trimEnd()}\n\`\`\`\n\n**Result.** 100%: 700 of 700 cells`);
  expect(text).toContain("![Where hypothesis 1 fails]");
});

test("a puzzle takes code as a hypothesis, and scores it as the menus do", async ({ page }) => {
  await page.goto("#puzzle=drift");
  await button(page, "Test this hypothesis").click();
  const score = await page.locator(".score h4").innerText();
  await button(page, "As code").click();
  await page.getByRole("combobox", { name: "Language" }).selectOption("javascript");
  // The menus' first guess: at least two of the four sides, on a torus.
  const sides = "b.at(r - 1)[c] + b[(r + 1) % b.length][c] + row.at(c - 1) + row[(c + 1) % row.length]";
  await run(page, `const step = (b) => b.map((row, r) => row.map((_, c) => +(${sides} >= 2)));`);
  await expect(page.locator("#panel")).toContainText(`Hypothesis 2 in your log: ${score.slice(2)}`);
  await run(page, "const step = (b) => b.map((row) => row.map((_, c) => row.at(c - 1)));");
  await expect(page.locator("#panel")).toContainText("Hypothesis 3 in your log: 100%");
  await expect(result(page)).toContainText("The boards agree up to generation 4");
  await write(page, "function step(b) { return b.nothing.here; }");
  await button(page, "Check").click();
  await expect(result(page)).toContainText("TypeError");
  await expect(page.locator(".log > li")).toHaveCount(3);
});
