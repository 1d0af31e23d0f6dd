// The page that `anyswipe eval --report` writes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { AxeBuilder } from "@axe-core/playwright";
import type { Locator } from "playwright-core";
import { rootDirectory } from "../../../wasm/package/paths.ts";
import { launchChromium } from "../../support/chromium.ts";
import { getBuiltInLayout } from "../../support/package.ts";
import { generateSwipe } from "../../support/swipes.ts";

const markup = `a"'><img src=x>&amp;{id}<script>x()<`;
const directory = mkdtempSync(join(tmpdir(), "anyswipe-report-"));
const browser = await launchChromium();
after(async () => {
  await browser.close();
  rmSync(directory, { recursive: true });
});

function createRow(letters: string, word: string, session: string, layout = "qwerty") {
  return { word, session, layout, data: generateSwipe(letters, getBuiltInLayout(layout)) };
}

function writeReport(): string {
  const rows = [
    createRow("hello", "hello", "ann"),
    createRow("hello", "Help,", "ann"),
    createRow("hello", "help", "bob"),
    createRow("world", "would", "bob", "dvorak"),
    createRow("world", "world", "bob", "dvorak"),
    createRow("world", "world", "bob", "dvorak"),
    { ...createRow("world", markup, markup), layout: markup },
  ].map((row, index) => ({ ...row, id: row.word === markup ? markup : index }));
  const writeLines = (name: string, lines: object[]) =>
    writeFileSync(join(directory, name), lines.map((line) => JSON.stringify(line)).join("\n"));
  mkdirSync(join(directory, "layouts"));
  writeLines(`layouts/${markup}.json`, [getBuiltInLayout("qwerty")]);
  writeLines(`${markup}.jsonl`, rows);
  writeLines(
    "theirs.jsonl",
    rows.map(({ id, word }) => ({ id, words: [word] })),
  );
  writeFileSync(join(directory, "words.txt"), "hello 50\nworld 40\nhelp 30\nwould 30\n");
  const options = "--engine template --lexicon words.txt --predictions theirs.jsonl";
  execFileSync(
    join(rootDirectory, "build/bin/anyswipe"),
    ["eval", ...options.split(" "), "--report", "report.html", `${markup}.jsonl`],
    { cwd: directory, stdio: "pipe" },
  );
  return pathToFileURL(join(directory, "report.html")).href;
}

const reportUrl = writeReport();
const page = await (await browser.newContext({ hasTouch: true })).newPage();
const requestedUrls: string[] = [];
const consoleMessages: string[] = [];
page.on("request", (request) => requestedUrls.push(request.url()));
page.on("console", (message) => consoleMessages.push(message.text()));
await page.goto(reportUrl);

const readTexts = async (locator: Locator) =>
  (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());

test("the page loads with no request and no console message", () => {
  assert.deepEqual([requestedUrls, consoleMessages], [[reportUrl], []]);
});

test("the charts show the accuracy by length, person and layout", async () => {
  const readChart = (id: string) => readTexts(page.locator(`#${id} tbody tr`));
  assert.deepEqual(await readChart("by-length"), ["4 0.0% 2", "5 75.0% 4", "10 or more 0.0% 1"]);
  assert.deepEqual(await readChart("by-person"), [
    `${markup} 0.0% 1`,
    "ann 50.0% 2",
    "bob 50.0% 4",
  ]);
  assert.deepEqual(await readChart("by-layout"), [
    "dvorak 66.7% 3",
    "qwerty 33.3% 3",
    `${markup} 0.0% 1`,
  ]);
  assert.deepEqual(await readTexts(page.locator(".comparison .value")), [
    "100.0%",
    "100.0%",
    "100.0%",
    "-57.1",
  ]);
});

test("the commonest confusion is first, and opens to a drawing", async () => {
  const confusion = page.locator("#confusions details").first();
  assert.deepEqual(await readTexts(confusion.locator("summary")), ["help → hello 2"]);
  await confusion.locator("summary").tap();
  assert.ok(await confusion.getByRole("img").isVisible());
});

test("each path visits its word's keys on the row's keyboard", async () => {
  const drawing = page.locator(".gallery").getByRole("img", { name: "would, decoded as world" });
  const keysByPath = await drawing.evaluate((svg) => {
    const keyboard = document.querySelector(svg.querySelector("use")?.href.baseVal ?? "");
    const keys = [...(keyboard?.querySelectorAll("rect") ?? [])];
    const labels = [...(keyboard?.querySelectorAll("text") ?? [])];
    const findLetter = (coordinates: string) => {
      const point = new DOMPoint(...coordinates.split(" ").map(Number));
      return labels[keys.findIndex((key) => key.isPointInFill(point))]?.textContent ?? "";
    };
    return ["intended", "decoded", "swipe"].map((name) => {
      const path = svg.querySelector(`.${name} .line`)?.getAttribute("d") ?? "";
      return path.slice(1).split("L").map(findLetter).join("");
    });
  });
  assert.deepEqual(keysByPath.slice(0, 2), ["would", "world"]);
  assert.match(keysByPath[2] ?? "", /^w.*o.*r.*l.*d$/);
});

test("markup in a word, an ID, a session, a layout or a file name stays text", async () => {
  assert.equal(await page.locator("img, script").count(), 0);
  assert.equal(await page.locator("h1").innerText(), `${markup}.jsonl`);
  assert.ok((await page.title()).startsWith(markup));
  const miss = page.locator(".gallery .miss").last();
  assert.deepEqual(await readTexts(miss.locator("bdi")), [
    ...[markup, "world", "theirs.jsonl", markup],
    ...["7", JSON.stringify(markup), markup, markup],
  ]);
  assert.equal(
    await miss.getByRole("img").getAttribute("aria-label"),
    `A swipe of ${markup}, decoded as world`,
  );
});

test("the controls filter the misses and hide a path", async () => {
  const countVisible = (selector: string) => page.locator(`.gallery ${selector}:visible`).count();
  await page.getByLabel("Ranked lower").tap();
  assert.equal(await countVisible(".miss"), 3);
  await page.getByRole("checkbox", { name: "Swipe" }).tap();
  assert.deepEqual([await countVisible("g.swipe"), await countVisible("g.decoded")], [0, 3]);
  await page.getByRole("radio", { name: "All" }).tap();
  assert.equal(await countVisible(".miss"), 4);
});

for (const [width, colorScheme] of [
  [320, "dark"],
  [1280, "light"],
] as const) {
  test(`the ${colorScheme} page fits ${width} px and is accessible`, async () => {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
      [],
    );
  });
}
