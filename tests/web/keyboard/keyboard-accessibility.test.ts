import assert from "node:assert/strict";
import { test } from "node:test";
import { AxeBuilder } from "@axe-core/playwright";
import type { SwipeKeyboard } from "anyswipe/keyboard";
import { serveEmbeddingPage } from "../../support/embedding-page.ts";

const openPage = await serveEmbeddingPage();

test("accessibility", async (t) => {
  const { keyboardPage, page, keyboard, runSubtest, expectValue } = await openPage(t);
  const pressKeys = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };

  await runSubtest("the demonstration animates, types nothing, and stops at a touch", async () => {
    await keyboard.evaluate((element: SwipeKeyboard) => element.demonstrate("hello"));
    const stroke = page.locator(".demonstration .stroke");
    const countAnimations = () => stroke.evaluate((path) => path.getAnimations().length);
    assert.equal(await page.locator(".preview").textContent(), "hello");
    assert.equal(await countAnimations(), 1);
    await page.emulateMedia({ reducedMotion: "reduce" });
    assert.equal(await countAnimations(), 0);
    await keyboardPage.tap("a");
    await expectValue("A");
    assert.equal(await stroke.count(), 0);
  });

  await runSubtest(
    "the keys are one tab stop, and support arrows, Shift+Enter and Escape",
    async () => {
      await pressKeys(
        "Tab",
        "ArrowRight",
        "Enter",
        "ArrowRight",
        "Shift+Enter",
        "ArrowRight",
        "Enter",
        "ArrowRight",
        "Space",
      );
      await expectValue("Wér");
      assert.equal(
        await keyboard.locator("button[tabindex='0'], button:not([tabindex])").count(),
        1,
      );
      await pressKeys("Escape", "!");
      await expectValue("Wér!");
    },
  );

  await runSubtest(
    "a screen reader's clicks reach the accents, and words are announced",
    async () => {
      for (const name of ["digits and symbols", "accented letters", "é"]) {
        await page.getByRole("button", { name }).evaluate((key: HTMLElement) => key.click());
      }
      await keyboardPage.swipe("world");
      await expectValue("É world");
      assert.equal(await page.locator("[aria-live]").textContent(), "world");
    },
  );

  await runSubtest("axe reports no violations in the light or dark color scheme", async () => {
    await keyboardPage.swipe("hello");
    await expectValue("Hello");
    for (const scheme of ["light", "dark"]) {
      await page
        .locator("html")
        .evaluate((html, value) => html.style.setProperty("color-scheme", value), scheme);
      const { violations } = await new AxeBuilder({ page }).include("swipe-keyboard").analyze();
      assert.deepEqual(violations, []);
      await keyboardPage.tap(scheme === "light" ? "symbols" : "letters");
    }
  });
});
