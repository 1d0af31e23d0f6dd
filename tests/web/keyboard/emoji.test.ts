import assert from "node:assert/strict";
import { test } from "node:test";
import { AxeBuilder } from "@axe-core/playwright";
import type { SwipeKeyboard } from "anyswipe/keyboard";
import { serveEmbeddingPage } from "../../support/embedding-page.ts";

const openPage = await serveEmbeddingPage();

test("the emoji page", async (t) => {
  const { keyboardPage, page, keyboard, runSubtest, replaceField, expectValue } = await openPage(t);
  const findButton = (name: string) => page.getByRole("button", { name, exact: true });
  const getRecentEmoji = () => keyboard.evaluate((element: SwipeKeyboard) => element.recentEmoji);
  const listEmojiRequests = () =>
    page.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .map(({ name }) => name.replace(/.*\/|-[A-Z\d]{8}/g, ""))
        .filter((name) => name.includes("emoji")),
    );
  async function openEmojiPage(): Promise<void> {
    await keyboardPage.tap("emoji");
    await page.locator(".emoji-grid").waitFor();
  }
  async function expectFirstResult(query: string, emoji: string): Promise<void> {
    await page.locator(".emoji-query").getByText(query, { exact: true }).waitFor();
    assert.equal(await page.locator(".emoji").first().textContent(), emoji);
  }

  await runSubtest("it loads on first use, and retries a failed download", async () => {
    assert.deepEqual(await listEmojiRequests(), []);
    for (const pattern of [/emoji-page/, /emoji\.gz/]) {
      await page.route(pattern, (route) => route.abort());
      await keyboardPage.tap("emoji");
      await keyboardPage.expectStatus(/could not be downloaded/);
      await page.unroute(pattern);
      await keyboardPage.tap("a");
    }
    const height = (await keyboard.boundingBox())?.height;
    await openEmojiPage();
    assert.equal((await keyboard.boundingBox())?.height, height);
    assert.ok(!(await listEmojiRequests()).some((name) => name.endsWith(".emoji.gz")));
    await keyboardPage.tap("letters");
    await expectValue("Aa");
  });

  await runSubtest("it types emoji in order, and lists the recent ones", async () => {
    await keyboardPage.swipe("hello");
    await openEmojiPage();
    await findButton("grinning face").tap();
    await findButton("Food and drink").tap();
    await findButton("grapes").tap();
    await findButton("lemon").tap();
    await keyboardPage.tap("backspace", "letters");
    await keyboardPage.swipe("world");
    await expectValue("Hello😀🍇 world");
    await openEmojiPage();
    assert.deepEqual(await page.locator(".emoji").allTextContents(), ["🍋", "🍇", "😀"]);
    assert.deepEqual(await getRecentEmoji(), ["🍋", "🍇", "😀"]);
    await keyboardPage.tap("letters");
  });

  await runSubtest("a drag scrolls the grid, and types nothing", async () => {
    await openEmojiPage();
    await findButton("Smileys").tap();
    const box = await page.locator(".emoji-grid").boundingBox();
    assert.ok(box);
    const path = [0.9, 0.7, 0.5, 0.3, 0.1].map((fraction, i) => ({
      x: box.x + box.width / 2,
      y: box.y + fraction * box.height,
      t: 200 * i,
    }));
    await keyboardPage.touchPath(path);
    await page.waitForFunction(
      () =>
        document.querySelector("swipe-keyboard")?.shadowRoot?.querySelector(".emoji-grid")
          ?.scrollTop,
    );
    await keyboardPage.tap("letters");
    await expectValue("");
  });

  await runSubtest("the skin tone key applies, and is restored from the recent emoji", async () => {
    await openEmojiPage();
    await findButton("People").tap();
    await keyboardPage.tap("skinTone", "skinTone", "skinTone");
    await findButton("waving hand").tap();
    await keyboardPage.tap("letters");
    await openEmojiPage();
    await findButton("People").tap();
    await findButton("OK hand").tap();
    await keyboardPage.tap("letters");
    await expectValue("👋🏽👌🏽");
  });

  await runSubtest("taps and swipes search, and never reach the field", async () => {
    await replaceField('<div id="message" contenteditable></div>');
    await openEmojiPage();
    await keyboardPage.tap("search", ..."pizzx");
    await page.getByText("No emoji found").waitFor();
    await keyboardPage.tap("backspace");
    await expectFirstResult("pizz", "🍕");
    await page.locator(".emoji").first().tap();
    await findButton("Close search").tap();
    await keyboardPage.tap("search");
    await keyboardPage.swipe("heart");
    await expectFirstResult("heart", "❤️");
    await keyboardPage.tap("backspace");
    await keyboardPage.swipe("broken", "heart");
    await keyboardPage.tap("enter");
    await expectValue("🍕💔");
    assert.equal(await page.locator(".emoji-bar").count(), 0);
  });

  for (const [language, keys, query, emoji] of [
    ["fr", "elephant", "elephant", "🐘"],
    ["fr", "gateau", "gateau", "🎂"],
    ["ar", "فيل", "فيل", "🐘"],
    ["ko", "ㅅㅏㅈㅏ", "사자", "🦁"],
  ]) {
    await runSubtest(
      `a search in ${language} finds "${query}"`,
      async () => {
        await openEmojiPage();
        await keyboardPage.tap("search", ...keys);
        await page.locator(".emoji-query").getByText(query, { exact: true }).waitFor();
        assert.ok((await page.locator(".emoji").allTextContents()).slice(0, 4).includes(emoji));
        await keyboardPage.tap("emoji");
        await keyboardPage.tap("letters");
      },
      { language },
    );
  }

  await runSubtest("a private or password field adds no recent emoji", async () => {
    const expected = await getRecentEmoji();
    for (const attribute of ['type="password"', 'autocomplete="off"']) {
      await replaceField(`<input id="message" ${attribute}>`);
      await openEmojiPage();
      await findButton("Animals and nature").tap();
      await findButton("monkey face").tap();
      await expectValue("🐵");
      await keyboardPage.tap("letters");
    }
    assert.deepEqual(await getRecentEmoji(), expected);
    assert.equal(await page.evaluate(() => localStorage.length), 0);
  });

  await runSubtest("it works with arrow keys, and axe reports no violations", async () => {
    await openEmojiPage();
    await findButton("Smileys").tap();
    const { violations } = await new AxeBuilder({ page }).include("swipe-keyboard").analyze();
    assert.deepEqual(violations, []);
    await findButton("grinning face").focus();
    for (const key of [
      "ArrowRight",
      ...Array(6).fill("ArrowDown"),
      ...Array(6).fill("ArrowUp"),
      "Enter",
    ])
      await page.keyboard.press(key);
    await expectValue("😃");
    await keyboardPage.tap("letters");
  });

  await runSubtest(
    "a layout with all its function keys has the key on the symbol page",
    async () => {
      assert.equal(await page.locator('[data-action="emoji"]').count(), 0);
      await keyboardPage.tap("symbols");
      await openEmojiPage();
    },
    { layout: "dvorak" },
  );
});
