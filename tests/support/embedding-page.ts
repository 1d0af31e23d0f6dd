import assert from "node:assert/strict";
import { after, type TestContext } from "node:test";
import type { SwipeKeyboard } from "anyswipe/keyboard";
import { launchChromium } from "./chromium.ts";
import { KeyboardPage } from "./keyboard-page.ts";
import { serveDirectory, subPath } from "./site.ts";

const head = `<!doctype html><html lang="en"><title>A site</title>
  <meta name="viewport" content="width=device-width">
  <script type="module" src="keyboard.js"></script>`;
const defaultBody = `<main><h1>A site</h1>
  <textarea id="message" aria-label="Message" rows="6"></textarea>
  <swipe-keyboard for="message"></swipe-keyboard></main>`;

/** Serves the package, a minimal page and `files` for one test file. Returns a page opener. */
export async function serveEmbeddingPage(files: Record<string, string> = {}) {
  const [browser, site] = await Promise.all([launchChromium(), serveDirectory("dist")]);
  after(() => Promise.all([browser.close(), site.close()]));
  site.intercept = ({ url = "" }, response) => {
    const file = files[url.slice(subPath.length)];
    if (url === subPath) response.setHeader("content-type", "text/html").end(head + defaultBody);
    else if (file !== undefined) response.end(file);
    return response.writableEnded;
  };

  return async function openPage(t: TestContext, device?: object) {
    const keyboardPage = await KeyboardPage.open(t, browser, site.url, device);
    await keyboardPage.waitForEngine("neural");
    const { page } = keyboardPage;
    page.setDefaultTimeout(15_000);
    const keyboard = page.locator("swipe-keyboard").first();

    /** Replaces the keyboard's attributes, other than `for`. */
    const setAttributes = (attributes: Record<string, string>) =>
      keyboard.evaluate((element: SwipeKeyboard, newAttributes) => {
        for (const name of element.getAttributeNames()) {
          if (
            !["for", "data-engine", "data-complete", ...Object.keys(newAttributes)].includes(name)
          )
            element.removeAttribute(name);
        }
        for (const [name, value] of Object.entries(newAttributes))
          element.setAttribute(name, value);
      }, attributes);

    /** Replaces the text field with `html`, whose root must have the id "message". */
    const replaceField = (html: string) =>
      page.locator("#message").evaluate((oldField, markup) => {
        oldField.outerHTML = markup;
        document.getElementById("message")?.focus();
      }, html);

    async function expectValue(expected: string): Promise<void> {
      const field = page.locator("#message");
      const isRich = (await field.getAttribute("contenteditable")) !== null;
      const readValue = async () =>
        isRich ? (await field.innerText()).replaceAll("\u00a0", " ") : field.inputValue();
      for (let attempt = 0; attempt < 150 && (await readValue()) !== expected; attempt++)
        await page.waitForTimeout(50);
      assert.equal(await readValue(), expected);
      await keyboardPage.waitForSuggestions();
    }

    /** Runs a subtest with an empty text area and a keyboard that has `attributes`. */
    const runSubtest = (
      name: string,
      body: () => Promise<void>,
      attributes: Record<string, string> = {},
    ) =>
      t.test(name, async () => {
        await setAttributes(attributes);
        await replaceField('<textarea id="message" aria-label="Message" rows="6"></textarea>');
        await page.locator(".status", { hasText: "Loading" }).waitFor({ state: "detached" });
        await keyboardPage.waitForEngine("neural");
        await body();
      });

    const findSuggestion = (word: string) =>
      page.locator(".suggestion").getByText(word, { exact: true });
    return {
      keyboardPage,
      page,
      keyboard,
      setAttributes,
      replaceField,
      expectValue,
      runSubtest,
      findSuggestion,
    };
  };
}
