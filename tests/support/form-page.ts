import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { serveEmbeddingPage } from "./embedding-page.ts";

/** Like `serveEmbeddingPage`, with helpers for subtests that each replace the page's body. */
export async function serveFormPage() {
  const openPage = await serveEmbeddingPage();
  return async function openFormPage(t: TestContext, device?: object) {
    const { keyboardPage, page, keyboard } = await openPage(t, device);

    /** Waits until the function `getValue` returns `expected`. */
    async function expectResult(getValue: () => Promise<unknown>, expected: unknown) {
      const isExpected = async () => JSON.stringify(await getValue()) === JSON.stringify(expected);
      for (let attempt = 0; attempt < 200 && !(await isExpected()); attempt++)
        await page.waitForTimeout(50);
      assert.deepEqual(await getValue(), expected);
    }

    return {
      keyboardPage,
      page,
      keyboard,
      expectResult,
      /** `html` may have declarative shadow roots. */
      runWithBody: (name: string, html: string, body: () => Promise<void>) =>
        t.test(name, async () => {
          await page.evaluate((markup) => {
            document.body.setHTMLUnsafe(markup);
            scrollTo(0, 0);
          }, html);
          await page
            .locator("swipe-keyboard[data-complete]")
            .first()
            .waitFor({ state: "attached" });
          await body();
        }),
      /** Taps a field, and waits for the keyboard to adapt to it. */
      async tapField(selector: string): Promise<void> {
        await page.locator(selector).tap();
        await keyboard.waitFor();
        await keyboardPage.waitForSuggestions();
      },
      expectValue: (selector: string, expected: string) =>
        expectResult(() => page.locator(selector).inputValue(), expected),
      expectFocus: (selector: string) => page.locator(`${selector}:focus`).waitFor(),
    };
  };
}
