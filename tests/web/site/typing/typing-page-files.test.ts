import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { rootDirectory } from "../../../../wasm/package/paths.ts";
import { launchChromium } from "../../../support/chromium.ts";
import type { KeyboardPage } from "../../../support/keyboard-page.ts";
import { serveDirectory } from "../../../support/site.ts";
import {
  clickButton,
  expectSwipe,
  getControl,
  openSite,
  pickFile,
  strictHeaders,
} from "../../../support/site-page.ts";
import { createRandomLayout } from "../../../support/swipes.ts";
import { dropFile } from "../../../support/word-lists.ts";

const [browser, site] = await Promise.all([
  launchChromium(),
  serveDirectory("build/site", strictHeaders),
]);
after(() => Promise.all([browser.close(), site.close()]));

const readLocalStorage = (page: Page) => page.evaluate(() => ({ ...localStorage }));
const listLearnedWords = (page: Page) => page.locator("#learnt bdi").allTextContents();
const getForgetButton = (page: Page, word: string) =>
  page.getByRole("button", { name: `Forget ${word}` });

/** Stores a layout and typing test results, and makes the keyboard learn `word`. */
async function populateUserData(
  keyboardPage: KeyboardPage,
  title: string,
  word: string,
  time: number,
) {
  const result = { words_per_minute: 40, error_rate: 0, language: "en", fingerprint: 1, time };
  const items = {
    "anyswipe.layout.kept-1": { version: 1, layout: { ...createRandomLayout(time), title } },
    "anyswipe.typing-tests.kept-1": { version: 1, results: [result] },
    "anyswipe.typing-tests.qwerty": { version: 1, results: [result] },
  };
  await keyboardPage.page.evaluate((items) => {
    for (const [key, value] of Object.entries(items)) localStorage[key] = JSON.stringify(value);
  }, items);
  await keyboardPage.tap(...word, "enter");
  await clickButton(keyboardPage.page, "Settings");
  await getForgetButton(keyboardPage.page, word).waitFor();
}

test("a backup", async (t) => {
  const source = await openSite(t, browser, site.url);
  await populateUserData(source, "From home", "zorblat", 1);
  await getControl(source.page, "Theme").selectOption("dark");
  const downloadEvent = source.page.waitForEvent("download");
  await clickButton(source.page, "Save a backup");
  const backup = await readFile(await (await downloadEvent).path(), "utf8");

  const keyboardPage = await openSite(t, browser, site.url);
  const { page } = keyboardPage;

  await t.test("dropped into an empty browser profile restores all stored items", async () => {
    await dropFile(page, "backup.json", backup);
    await page.locator("#notes").getByText("Restored").waitFor();
    const readItems = async (from: Page) =>
      Object.entries(await readLocalStorage(from)).map(([key, text]) => [key, JSON.parse(text)]);
    const [actual, expected] = await Promise.all([readItems(page), readItems(source.page)]);
    assert.deepEqual(Object.fromEntries(actual), Object.fromEntries(expected));
    await page.evaluate(() => localStorage.clear());
    await page.reload();
  });

  await populateUserData(keyboardPage, "From work", "quixtrop", 2);
  const statusLine = page.locator("#restore-news");

  await t.test("that is invalid is rejected with the cause, and changes nothing", async () => {
    const before = await readLocalStorage(page);
    const modifyBackup = (fields: object) => JSON.stringify({ ...JSON.parse(backup), ...fields });
    const invalidBackups = [
      ["hello", /not an Anyswipe backup/],
      [backup.slice(0, 200), /cut short/],
      [modifyBackup({ version: 3 }), /later version/],
      [modifyBackup({ typingTests: { qwerty: [{}] } }), /"typingTests"/],
    ] as const;
    for (const [text, cause] of invalidBackups) {
      await pickFile(page, "Restore", "bad.json", text);
      await statusLine.getByText(cause).waitFor();
    }
    assert.deepEqual(await readLocalStorage(page), before);
  });

  await t.test("with corrupt parts restores the others, and lists the skipped parts", async () => {
    const file = JSON.parse(backup);
    file.layouts.unshift({ id: "a", layout: { keys: [{ letter: "a" }] } });
    await pickFile(page, "Restore", "part.json", JSON.stringify({ ...file, profile: "{" }));
    await statusLine.getByText(/Restored, except for its layout 1: .*its learnt words/).waitFor();
    assert.equal(await page.locator("option", { hasText: "From home" }).count(), 1);
    assert.deepEqual(await listLearnedWords(page), ["Quixtrop"]);
  });

  await t.test("merges with existing data, and restoring it is idempotent", async () => {
    for (const text of [backup, `\uFEFF${backup}\r\n`]) {
      await pickFile(page, "Restore", "backup.json", text);
      await statusLine.getByText("Restored. What").waitFor();
    }
    await getForgetButton(page, "zorblat").waitFor();
    assert.deepEqual((await listLearnedWords(page)).sort(), ["Quixtrop", "Zorblat"]);
    assert.equal(await getControl(page, "Theme").inputValue(), "dark");
    const userLayoutTitles = await page.locator("optgroup[label=Yours] option").allTextContents();
    assert.deepEqual(userLayoutTitles, ["From work", "From home"]);
    const times = Object.entries(await readLocalStorage(page))
      .filter(([key]) => key.includes("typing-tests"))
      .map(([, text]) => JSON.parse(text).results.map(({ time }: { time: number }) => time));
    assert.deepEqual(times.sort(), [[1], [2], [2, 1]]);
    await clickButton(page, "Done");
    await expectSwipe(keyboardPage, "zorblat");
    await keyboardPage.tap("enter");
  });

  await t.test(
    "restores learned words that can be erased individually or all at once",
    async () => {
      await clickButton(page, "Settings");
      await getForgetButton(page, "quixtrop").click();
      await page.getByText("1 word learnt").waitFor();
      assert.doesNotMatch(JSON.stringify(await readLocalStorage(page)), /quixtrop/i);
      await clickButton(page, "Erase all");
      await page.getByText("None yet").waitFor();
      assert.doesNotMatch(JSON.stringify(await readLocalStorage(page)), /zorblat/i);
      await clickButton(page, "Erased. Undo");
      await getForgetButton(page, "zorblat").waitFor();
    },
  );
});

test("user files", async (t) => {
  const keyboardPage = await openSite(t, browser, site.url);
  const { page } = keyboardPage;
  const selectedLanguage = getControl(page, "Language").locator(":checked");
  const wordListOptions = getControl(page, "Language").locator("optgroup[label^=Your] option");

  await t.test(
    "a dropped word list is added to the menu, and an invalid one does not replace it",
    async () => {
      const rest = `${Array.from({ length: 1000 }, (_, i) => `kirjasto${i} 2\r\n`).join("")}päivää`;
      await dropFile(page, "Suomi.txt", `\uFEFFkiitos 90\r\n\r\nhuomenta 50\r\n${rest}`);
      await page
        .locator("#notes")
        .getByText("now in the language menu. Left out line 1004")
        .waitFor();
      await expectSwipe(keyboardPage, "kiitos");
      await dropFile(page, "Suomi.txt.gz", gzipSync("sana\n".repeat(99)).subarray(0, 20));
      await page
        .locator("#page-problem")
        .getByText(/Suomi\.txt\.gz.*gzip data is truncated/)
        .waitFor();
      await page.reload();
      await selectedLanguage.getByText("Suomi").waitFor({ state: "attached" });
      await expectSwipe(keyboardPage, "huomenta");
    },
  );

  await t.test("a dropped layout file is classified as a layout, and opened", async () => {
    const files = {
      "mine.json": JSON.stringify({ ...createRandomLayout(1), title: "mine.json" }),
      "mine.yaml": "name: mine.yaml\nrows:\n  - letters: q w e r t y\n  - letters: a s d f g h\n",
    };
    for (const [name, text] of Object.entries(files)) {
      await dropFile(page, name, text);
      await page.locator("#credit", { hasText: name }).waitFor();
    }
  });

  await t.test("a gzipped AOSP list gets a layout that spells it, and can be removed", async () => {
    const list = "dictionary=main:bg,locale=bg\n word=здравей,f=200\n word=благодаря,f=150\n";
    await clickButton(page, "Settings");
    await pickFile(page, "Add a word list", "<b>bg.combined.gz", gzipSync(list));
    await page.getByRole("dialog").getByText("now in the language menu").waitFor();
    await clickButton(page, "Done");
    await expectSwipe(keyboardPage, "здравей");
    assert.deepEqual(await wordListOptions.allTextContents(), ["<b>bg", "Suomi"]);
    await clickButton(page, "Settings");
    await clickButton(page, "Remove <b>bg");
    await page.getByText("Removed").waitFor();
    assert.deepEqual(await wordListOptions.allTextContents(), ["Suomi"]);
    assert.equal(await selectedLanguage.textContent(), "Български");
  });

  await t.test(
    "a custom model replaces the bundled one, and an invalid model does not replace it",
    async () => {
      const statusLine = page.locator("#add-model-news");
      const model = await readFile(join(rootDirectory, "models/anyswipe.onnx"));
      await pickFile(page, "Choose a model", "mine.onnx", model);
      await statusLine.getByText("now reads your swipes").waitFor();
      await pickFile(page, "Choose a model", "broken.onnx", model.subarray(0, 999));
      await statusLine.getByText(/Could not use “broken.onnx”/).waitFor();

      // With the bundled model unavailable, only the stored model can start the neural engine.
      site.intercept = ({ url = "" }, response) =>
        url.endsWith(".onnx") && Boolean(response.writeHead(404).end());
      await page.reload();
      await keyboardPage.waitForEngine("neural");
      await expectSwipe(keyboardPage, "привет");
      site.intercept = undefined;
      await clickButton(page, "Settings");
      await clickButton(page, "Remove mine.onnx");
      await statusLine.getByText("The usual model is back").waitFor();
    },
  );
});
