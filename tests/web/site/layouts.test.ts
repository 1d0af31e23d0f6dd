import assert from "node:assert/strict";
import { after, test } from "node:test";
import { layouts } from "anyswipe";
import { launchChromium } from "../../support/chromium.ts";
import { getBuiltInLayout } from "../../support/package.ts";
import { serveDirectory } from "../../support/site.ts";
import { expectWords, openSite } from "../../support/site-page.ts";
import { createRandomLayout } from "../../support/swipes.ts";

const [browser, site] = await Promise.all([launchChromium(), serveDirectory("build/site")]);
after(() => Promise.all([browser.close(), site.close()]));

test("a randomly generated layout", async (t) => {
  const keyboardPage = await openSite(t, browser, site.url);
  const { page } = keyboardPage;
  const layout = { ...createRandomLayout(2024), title: "<b>Mine</b>" };
  await keyboardPage.pasteLayout(JSON.stringify(layout));
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await keyboardPage.waitForEngine("neural");

  await t.test("can be pasted in and swiped on", async () => {
    await keyboardPage.swipe("people", "should", "never", "forget", "something", "important");
    await expectWords(keyboardPage, "people should never forget something important");
    assert.equal(await page.locator("#credit").textContent(), "<b>Mine</b>");
  });

  await t.test("gets default function keys", async () => {
    await keyboardPage.tap(
      "backspace",
      "backspace",
      "comma",
      "space",
      "shift",
      "a",
      "period",
      "enter",
    );
    await expectWords(keyboardPage, "people should never forget something, a.");
  });

  await t.test("stays open after an invalid paste and a reload", async () => {
    await keyboardPage.pasteLayout('{"keys": [{"letter": "a", "cx": 0.5}]}');
    await page.getByText(/Line 1: key 1 \("a"\).*"cy"/).waitFor();
    await page.getByRole("button", { name: "Cancel" }).click();
    await keyboardPage.textArea.fill("");
    await keyboardPage.swipe("before");
    await expectWords(keyboardPage, "before");

    await page.reload();
    await page.locator("#credit").getByText("<b>Mine</b>").waitFor();
    await keyboardPage.swipe("after");
    await expectWords(keyboardPage, "before after");
  });
});

const words: Record<string, string> = {
  ar: "كتاب",
  bg: "много",
  bn: "করতে",
  ca: "sempre",
  da: "meget",
  de: "vielleicht",
  el: "και",
  es: "gracias",
  fa: "سلام",
  fr: "bonjour",
  he: "שלום",
  hi: "भारत",
  is: "hvernig",
  ko: "사람",
  mk: "многу",
  nb: "hvordan",
  ru: "привет",
  sv: "mycket",
  ta: "பணம்",
  tr: "merhaba",
  uk: "дякую",
  ur: "پاکستان",
};
/** The keys to swipe, where they differ from the word's letters. */
const keysByWord: Record<string, string> = { 사람: "ㅅㅏㄹㅏㅁ" };

test("the built-in layouts", async (t) => {
  const keyboardPage = await openSite(t, browser, site.url);
  const layoutMenu = keyboardPage.page.getByLabel("Layout", { exact: true });
  await keyboardPage.waitForEngine("neural");

  for (const [name, { language = "en", credit = "" }] of Object.entries(layouts)) {
    await t.test(`${name} is credited and can be swiped on`, async () => {
      await layoutMenu.selectOption(name);
      await keyboardPage.page.locator("#credit").getByText(credit).waitFor();
      const word = words[language] ?? "keyboard";
      await keyboardPage.textArea.fill("");
      await keyboardPage.swipe(keysByWord[word] ?? word);
      await expectWords(keyboardPage, word);
    });
  }

  await t.test("the two-letter words им and вы are decoded as swipes", async () => {
    await layoutMenu.selectOption("jcuken");
    await keyboardPage.textArea.fill("");
    await keyboardPage.swipe("вы", "им");
    await expectWords(keyboardPage, "вы им");
  });

  await t.test("the paste dialog starts with the current layout's JSON", async () => {
    await keyboardPage.page.getByRole("button", { name: "Paste a layout" }).click();
    const dialogLayout = JSON.parse(await keyboardPage.page.getByLabel("Layout JSON").inputValue());
    assert.deepEqual(dialogLayout.keys, getBuiltInLayout("jcuken").keys);
  });

  await t.test("the keyboard shows a status if the layout cannot spell its language", async () => {
    // No built-in language is in Georgian letters, so the page cannot select a better one.
    const keys = getBuiltInLayout("jcuken").keys.map(({ cx, cy, rx, ry }, index) => ({
      letter: String.fromCodePoint(0x10d0 + index),
      cx,
      cy,
      rx,
      ry,
    }));
    const layout = { keys, language: "en" };
    await keyboardPage.page.getByLabel("Layout JSON").fill(JSON.stringify(layout));
    await keyboardPage.page.getByRole("button", { name: "Use this layout" }).click();
    await keyboardPage.expectStatus(/cannot spell English/);
  });
});

test("a pasted layout may be in another app's format, and have keys that type text", async (t) => {
  const keyboardPage = await openSite(t, browser, site.url);
  const { page } = keyboardPage;
  await keyboardPage.pasteLayout(
    "name: Reversed\nrows:\n  - letters: p o i u y t r e w q\n  - letters: l k j h g f d s a\n  - letters: m n b v c x z\n",
  );
  await page.locator("#credit").getByText("Reversed").waitFor();
  await keyboardPage.swipe("hello");

  const semicolon = { action: "text", text: ";", cx: 0.9, cy: 0.875, rx: 0.06, ry: 0.125 };
  await keyboardPage.pasteLayout(
    JSON.stringify({ ...createRandomLayout(7), function_keys: [semicolon] }),
  );
  await page.getByRole("button", { name: ";" }).waitFor();
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await keyboardPage.tap("text");
  await expectWords(keyboardPage, "hello;");
  const userLayoutTitles = await page.locator("optgroup[label=Yours] option").allTextContents();
  assert.deepEqual(userLayoutTitles, ["Reversed", "made-up-7"]);
});

test("a layout that defines space keys gets no default space key", async (t) => {
  const { page } = await openSite(t, browser, site.url);
  await page.getByLabel("Layout", { exact: true }).selectOption("clearflow");
  await page.locator("#credit", { hasText: "The ClearFlow project" }).waitFor();
  assert.equal(await page.locator("[data-action=space]").count(), 2);
});

test("settings with a newer format version are not overwritten", async (t) => {
  const { page } = await openSite(t, browser, site.url);
  const newerVersionItem = '{"version":2,"layout":{"id":5}}';
  await page.evaluate((text) => localStorage.setItem("anyswipe.settings", text), newerVersionItem);
  await page.reload();
  await page.getByText("from a later version").waitFor();
  await page.getByLabel("Layout", { exact: true }).selectOption("dvorak");
  await page.locator("#credit", { hasText: "August Dvorak" }).waitFor();
  assert.equal(
    await page.evaluate(() => localStorage.getItem("anyswipe.settings")),
    newerVersionItem,
  );
});
