import assert from "node:assert/strict";
import { after, type TestContext, test } from "node:test";
import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "playwright-core";
import { launchChromium } from "../../../support/chromium.ts";
import { KeyboardPage } from "../../../support/keyboard-page.ts";
import { serveDirectory } from "../../../support/site.ts";

const [browser, site] = await Promise.all([launchChromium(), serveDirectory("build/site")]);
after(() => Promise.all([browser.close(), site.close()]));

const openStudio = (t: TestContext) => KeyboardPage.open(t, browser, `${site.url}studio/`);
const openTab = (page: Page, name: string) => page.getByRole("tab", { name, exact: true }).click();
const getPanel = (page: Page) => page.locator(".analysis:visible");
const clickPanelButton = (page: Page, name: string) =>
  getPanel(page).getByRole("button", { name, exact: true }).click();
const waitForText = (page: Page, text: string | RegExp) => getPanel(page).getByText(text).waitFor();

async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).include(".analysis").analyze();
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
    [],
  );
}

/** Starts a typing test, and returns its words. */
async function startTest(page: Page) {
  // Fix the seed, so that every run has the same words.
  await page.evaluate(() => {
    Math.random = () => 0.5;
  });
  await getPanel(page)
    .getByRole("button", { name: /Start a test|Test again/ })
    .click();
  await page.locator(".prompt .next").waitFor();
  return page.locator(".prompt span").allTextContents();
}

/** Finishes a typing test after six one-letter words, the minimum that gives a result. */
async function takeShortTest(keyboardPage: KeyboardPage) {
  await startTest(keyboardPage.page);
  await keyboardPage.tap(...Array.from({ length: 6 }, () => ["q", "space"]).flat());
  await keyboardPage.page.locator(".prompt .next:nth-child(7)").waitFor();
  await clickPanelButton(keyboardPage.page, "Finish");
  await waitForText(keyboardPage.page, "Your speed");
}

test("the Score panel", async (t) => {
  const { page } = await openStudio(t);
  const panel = getPanel(page);
  await openTab(page, "Score");

  await t.test("starts scoring automatically, and can be canceled", async () => {
    await waitForText(page, /Refining · (\d,\d{3}|[6-9]\d\d) swipes/);
    await clickPanelButton(page, "Cancel");
    await waitForText(page, /^Stopped$/);
    const rate = Number.parseFloat(await page.locator("#error-rate").innerText());
    const bounds = await panel.getByTitle("95% interval").innerText();
    const [low = 0, high = 0] = bounds.split(" to ").map(Number.parseFloat);
    assert.ok(low > 0 && low < rate && rate < high && high < 30, `${rate} in ${bounds}`);
  });

  await t.test("draws the selected confusion and the key error heat map", async () => {
    const choice = panel.getByRole("button", { name: / read as / }).nth(1);
    const [expected, predicted] = await choice.locator("bdi").allTextContents();
    await choice.click();
    const figure = panel.getByRole("img", {
      name: `The paths of “${expected}” and “${predicted}”`,
    });
    assert.equal(await figure.locator("polyline").count(), 2);
    assert.ok(await panel.getByRole("img", { name: /Heat map.*Worst: \w \d+%/ }).isVisible());
  });

  await t.test("compares the layout with another one", async () => {
    await panel.getByLabel("Compare with").selectOption({ label: "Dvorak" });
    await panel.getByRole("row", { name: /Dvorak.*%/ }).waitFor();
    await clickPanelButton(page, "Cancel");
    const travel = await panel.getByRole("cell", { name: /mm/ }).allTextContents();
    assert.equal(new Set(travel).size, 2);
    await expectAccessible(page);
    await clickPanelButton(page, "Stop comparing Dvorak");
    assert.equal(await panel.getByRole("table").count(), 0);
  });
});

test("the Swipe and Test panels", async (t) => {
  const keyboardPage = await openStudio(t);
  const { page } = keyboardPage;
  const panel = getPanel(page);
  const box = page.getByLabel("Your text");
  const results = panel.getByRole("table", { name: "Your results" }).locator("tbody tr");
  await openTab(page, "Swipe");
  await keyboardPage.waitForEngine("neural");

  await t.test(
    "the Swipe panel shows the last swipe's field, gate, letters and candidates",
    async () => {
      await waitForText(page, "Swipe a word on the keyboard");
      await keyboardPage.swipe("world");
      const letters = panel.getByRole("list", { name: "Letters of world" });
      await letters.waitFor();
      assert.deepEqual(await letters.locator("b").allTextContents(), [..."world"]);
      assert.ok((await panel.locator(".field-cells rect").count()) > 5);
      assert.equal(await panel.locator(".gate-chart .aligned").count(), 5);

      const second = panel.locator(".candidates tbody tr").nth(1);
      const cells = await second.getByRole("cell").allTextContents();
      const [total = 0, ...parts] = cells.map((cell) => Number(cell.replace("−", "-"))).reverse();
      assert.ok(Math.abs(parts.reduce((sum, part) => sum + part) - total) < 0.3, cells.join(" "));
      const word = await second.getByRole("button").innerText();
      await second.getByRole("button").click();
      await panel.getByRole("list", { name: `Letters of ${word}` }).waitFor();
      await expectAccessible(page);
    },
  );

  await t.test(
    "a typing test scores the swiped words, and restores the previous text",
    async () => {
      await openTab(page, "Test");
      const words = await startTest(page);
      assert.equal(await box.inputValue(), "");
      // Omit the last word, so that the test does not finish automatically.
      const swiped = words.slice(0, -1).map((word) => word.toLowerCase().replace(/[^a-z]/g, ""));
      for (const [index, word] of swiped.entries()) {
        if (word.length > 1) await keyboardPage.swipe(word);
        else await keyboardPage.tap(...(index === 0 ? [word] : ["space", word]));
      }
      await page.locator(".prompt .next:last-child").waitFor();
      const correctCount = await page.locator(".prompt .right").count();
      assert.ok(correctCount >= 5, `${correctCount} of "${words.join(" ")}"`);
      await clickPanelButton(page, "Finish");
      await results.waitFor();
      const [speed = "", errors = ""] = await results.getByRole("cell").allTextContents();
      assert.ok(Number(speed) > 0);
      assert.ok(
        Math.abs(Number.parseFloat(errors) - 100 * (1 - correctCount / words.length)) < 10,
        errors,
      );
      assert.equal(await box.inputValue(), "world");
      await expectAccessible(page);
    },
  );

  await t.test("a typing test finishes automatically at the last word", async () => {
    const words = await startTest(page);
    await keyboardPage.tap(...words.slice(1).flatMap(() => ["q", "space"]));
    await keyboardPage.tap(...(words.at(-1) ?? "").toLowerCase().replace(/[^a-z]/g, ""));
    await results.nth(1).waitFor();
    assert.match(await results.first().innerText(), /92%/);
  });

  await t.test(
    "a typing test aligns the words after a skipped one, and has no result for too few words",
    async () => {
      const [first = "", , third = ""] = await startTest(page);
      const listKeys = (word: string) => [...word.toLowerCase().replace(/[^a-z]/g, "")];
      await keyboardPage.tap(...listKeys(first), "space", ...listKeys(third));
      await page.locator(".prompt .right:nth-child(3)").waitFor();
      const classes = await page
        .locator(".prompt span")
        .evaluateAll((spans) => spans.map((span) => span.className));
      assert.deepEqual(classes.slice(0, 5), ["right", "wrong", "right", "next", "ahead"]);
      await clickPanelButton(page, "Finish");
      await waitForText(page, /has no result/);
      assert.equal(await panel.getByText("Your speed").count(), 0);
      assert.equal(await results.count(), 2);
    },
  );

  await t.test("input from a hardware keyboard cancels a typing test", async () => {
    await startTest(page);
    await box.press("x");
    await waitForText(page, /Only the studio’s keyboard counts/);
    assert.equal(await results.count(), 2);
  });

  await t.test("results persist across a reload, and can be cleared", async () => {
    await page.reload();
    await openTab(page, "Test");
    await results.nth(1).waitFor();
    page.once("dialog", (dialog) => dialog.accept());
    await clickPanelButton(page, "Clear results");
    await waitForText(page, "None yet");
  });

  await t.test("results with a newer format version are not overwritten", async () => {
    const [key, newerVersionItem] = ["anyswipe.typing-tests.qwerty", '{"version":2,"runs":[1]}'];
    await page.evaluate(([key, newerVersionItem]) => localStorage.setItem(key, newerVersionItem), [
      key,
      newerVersionItem,
    ] as const);
    await takeShortTest(keyboardPage);
    await waitForText(page, /saved by a later version/);
    assert.equal(await results.count(), 1);
    page.once("dialog", (dialog) => dialog.accept());
    await clickPanelButton(page, "Clear results");
    assert.equal(await page.evaluate((key) => localStorage.getItem(key), key), newerVersionItem);
    await page.evaluate((key) => localStorage.removeItem(key), key);
  });

  await t.test("full storage shows an error, and the result stays in memory", async () => {
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await takeShortTest(keyboardPage);
    await waitForText(page, /storage is full/);
    assert.equal(await results.count(), 1);
  });
});

test("the Optimise panel", async (t) => {
  const keyboardPage = await openStudio(t);
  const { page } = keyboardPage;
  const panel = getPanel(page);
  const getPinCheckbox = (letter: string) => panel.getByRole("checkbox", { name: `Pin ${letter}` });
  const listKeyboardLetters = () => page.locator("swipe-keyboard [data-letter]").allTextContents();
  const applyBestResult = async () => {
    await clickPanelButton(page, "Use this layout");
    await panel.getByRole("button", { name: "In use" }).waitFor();
  };
  await openTab(page, "Optimise");

  await t.test("pins keys by touch and by keyboard", async () => {
    await getPinCheckbox("q").tap();
    await getPinCheckbox("q").press("ArrowRight");
    await page.keyboard.press("Space");
    assert.equal(await panel.getByRole("checkbox", { checked: true }).count(), 2);
    assert.ok(await getPinCheckbox("w").isChecked());
  });

  await t.test("disables the search while all objective weights are 0", async () => {
    for (const name of ["Clarity", "Speed"]) await panel.getByRole("slider", { name }).fill("0");
    assert.ok(await panel.getByRole("button", { name: "Start search" }).isDisabled());
    await panel.getByRole("slider", { name: "Clarity" }).fill("10");
  });

  await t.test("finds a layout with a lower error rate, without moving pinned keys", async () => {
    const before = await listKeyboardLetters();
    await panel.getByRole("radio", { name: /Quick/ }).check();
    await clickPanelButton(page, "Start search");
    await panel.getByText("Best found").waitFor({ timeout: 90_000 });
    const rates = await panel.locator("td b").allTextContents();
    const [best = 0, start = 0] = rates.map(Number.parseFloat);
    assert.ok(best < start, rates.join(" against "));
    await expectAccessible(page);
    await applyBestResult();
    const letters = await listKeyboardLetters();
    assert.notDeepEqual(letters, before);
    assert.deepEqual(letters.toSorted(), before.toSorted());
    assert.deepEqual(letters.slice(0, 2), ["q", "w"]);
  });

  await t.test(
    "a canceled search's result can be applied, which marks earlier test results as outdated",
    async () => {
      await openTab(page, "Test");
      await takeShortTest(keyboardPage);
      assert.equal(await panel.getByText("before the last edit").count(), 0);
      await openTab(page, "Optimise");
      await panel.getByRole("slider", { name: "Speed" }).fill("10");
      await panel.getByRole("radio", { name: /Thorough/ }).check();
      await clickPanelButton(page, "Start search");
      await waitForText(page, /[1-9]\d* of 26 letters moved/);
      await clickPanelButton(page, "Cancel");
      await applyBestResult();
      await openTab(page, "Test");
      await waitForText(page, "before the last edit");
    },
  );
});
