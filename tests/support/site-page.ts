import type { TestContext } from "node:test";
import type { Browser, Page } from "playwright-core";
import { findExample } from "../docs/manual.ts";
import { KeyboardPage } from "./keyboard-page.ts";

const phone = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

const policy = findExample("docs/guide/site.md", "Content-Security-Policy").replace(
  /^[^:]*:|\n/g,
  "",
);
export const strictHeaders = { "Content-Security-Policy": policy.trim() };

/** Opens `url` with service workers blocked, for tests that are not about offline use. */
export function openSite(test: TestContext, browser: Browser, url: string, device: object = {}) {
  return KeyboardPage.open(test, browser, url, { ...phone, serviceWorkers: "block", ...device });
}

/** Opens `url`, and waits until the service worker has precached the site. */
export async function openPrecachedSite(test: TestContext, browser: Browser, url: string) {
  const keyboardPage = await KeyboardPage.open(test, browser, url, {
    ...phone,
    serviceWorkers: "allow",
  });
  await waitForPrecache(keyboardPage.page);
  return keyboardPage;
}

export const waitForPrecache = (page: Page) => page.locator("html[data-offline]").waitFor();

export const getControl = (page: Page, name: string) => page.getByLabel(name, { exact: true });

export const clickButton = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).click();

export async function pickFile(page: Page, button: string, name: string, bytes: string | Buffer) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    clickButton(page, button),
  ]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(bytes) });
}

/** Clears the text area, swipes `word` and expects it in any letter case. */
export async function expectSwipe(keyboardPage: KeyboardPage, word: string): Promise<void> {
  await keyboardPage.textArea.fill("");
  await keyboardPage.swipe(word);
  await expectWords(keyboardPage, word);
}

/** Waits for the text `words`. Ignores case and outer spaces, which the keyboard's tests cover. */
export async function expectWords({ page, textArea }: KeyboardPage, words: string): Promise<void> {
  const hasText = (text: string) =>
    document.querySelector<HTMLTextAreaElement>("#text")?.value.trim().toLowerCase() === text;
  await page.waitForFunction(hasText, words, { timeout: 20_000 }).catch(async () => {
    throw new Error(`expected "${words}", got "${await textArea.inputValue()}"`);
  });
}
