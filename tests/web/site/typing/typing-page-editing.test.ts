import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { launchChromium } from "../../../support/chromium.ts";
import { serveDirectory } from "../../../support/site.ts";
import {
  clickButton,
  expectSwipe,
  getControl,
  openPrecachedSite,
  openSite,
  strictHeaders,
} from "../../../support/site-page.ts";
import { createRandomLayout } from "../../../support/swipes.ts";

const [browser, site] = await Promise.all([
  launchChromium(),
  serveDirectory("build/site", strictHeaders),
]);
after(() => Promise.all([browser.close(), site.close()]));

/** Lists the visible controls that leave the viewport or their dialog, or clip their own text. */
function listClippedControls(page: Page): Promise<string[]> {
  return page.locator("button, select, a, label, input, h1, h2").evaluateAll((controls) => {
    const context = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
    const isClipped = (control: HTMLElement) => {
      const { left, right } = control.getBoundingClientRect();
      const bounds = (control.closest("dialog") ?? document.body).getBoundingClientRect();
      if (left < bounds.left - 1 || right > Math.min(innerWidth, bounds.right) + 1) return true;
      if (!(control instanceof HTMLSelectElement))
        return !control.matches("input, .key") && control.scrollWidth > control.clientWidth + 1;
      const { font, paddingLeft, paddingRight } = getComputedStyle(control);
      context.font = font;
      const padding = Number.parseFloat(paddingLeft) + Number.parseFloat(paddingRight);
      const { width } = context.measureText(control.selectedOptions[0]?.text ?? "");
      return width > control.clientWidth - padding + 1;
    };
    return (controls as HTMLElement[])
      .filter((control) => control.checkVisibility() && isClipped(control))
      .map((control) => control.id || control.textContent);
  });
}

test("the typing page at 320 px", async (t) => {
  const keyboardPage = await openSite(t, browser, site.url, {
    viewport: { width: 320, height: 568 },
  });
  const { page, textArea } = keyboardPage;
  const getSelectedText = (name: string) =>
    getControl(page, name).locator("option:checked").textContent();
  async function switchTo(label: string): Promise<void> {
    await keyboardPage.tap("switch");
    await page.locator('[data-action="space"]').getByText(label, { exact: true }).waitFor();
  }

  await t.test("nothing is cut off", async () => {
    await textArea.fill("Hello");
    assert.deepEqual(await listClippedControls(page), []);
    for (const name of ["Settings", "About", "Paste a layout", "Add a language"]) {
      await clickButton(page, name);
      assert.deepEqual(await listClippedControls(page), [], name);
      await page.keyboard.press("Escape");
    }
  });

  await t.test("Share passes the text to the share sheet, or else copies it", async () => {
    await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.evaluate(() => Object.assign(navigator, { share: undefined }));
    await clickButton(page, "Share");
    await page.getByText("so the text is copied").waitFor();
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "Hello");

    const sharedData = await page.evaluateHandle(() => {
      const calls: unknown[] = [];
      navigator.share = async (data) => {
        calls.push(data);
        throw new DOMException("Share canceled", "AbortError");
      };
      return calls;
    });
    await textArea.fill("Hello 😀");
    await clickButton(page, "Share");
    assert.deepEqual(await sharedData.jsonValue(), [{ text: "Hello 😀" }]);
    assert.deepEqual(await page.locator("#notes, #page-problem").allTextContents(), ["", ""]);
  });

  await t.test("a layout is renamed, deleted and restored", async () => {
    await keyboardPage.pasteLayout(JSON.stringify({ ...createRandomLayout(1), title: "Mine" }));
    await clickButton(page, "Your layouts");
    for (const title of ["QWERTY", " <b>Thumbs</b> "]) {
      await getControl(page, "Name of Mine").fill(title);
      await page.keyboard.press("Enter");
      if (title === "QWERTY") await page.getByText("already called “QWERTY”").waitFor();
    }
    assert.equal(await page.locator("#credit").textContent(), "<b>Thumbs</b>");
    await clickButton(page, "Delete <b>Thumbs</b>");
    await page.getByRole("button", { name: /^Undo deleting/ }).waitFor();
    assert.equal(await getSelectedText("Layout"), "QWERTY");
    assert.deepEqual(await listClippedControls(page), []);
    await clickButton(page, "Undo deleting <b>Thumbs</b>");
    await page.getByRole("group", { name: "<b>Thumbs</b> keyboard" }).waitFor();
    await page.reload();
    await page.getByRole("group", { name: "<b>Thumbs</b> keyboard" }).waitFor();
    await clickButton(page, "Your layouts");
    await clickButton(page, "Delete <b>Thumbs</b>");
    await clickButton(page, "Done");
    await page.locator("#open-user-layouts").waitFor({ state: "hidden" });
  });

  await t.test("the switch key cycles through the chosen languages and layouts", async () => {
    await getControl(page, "Layout").selectOption("colemak");
    await clickButton(page, "Add a language");
    await getControl(page, "Second language").selectOption("ru");
    await getControl(page, "Second layout").selectOption("dvorak");
    await clickButton(page, "Done");
    await switchTo("Русский");
    assert.equal(await getControl(page, "Layout").inputValue(), "jcuken");
    await expectSwipe(keyboardPage, "привет");
    await page.reload();
    await switchTo("Dvorak");
    assert.equal(await getSelectedText("Language"), "English");
    await switchTo("Colemak");
    await expectSwipe(keyboardPage, "hello");
    await switchTo("Русский");
  });
});

test("emoji are cached on first use only, and the recent ones are stored", async (t) => {
  site.requests.length = 0;
  const keyboardPage = await openPrecachedSite(t, browser, site.url);
  const { page } = keyboardPage;
  assert.deepEqual(
    site.requests.filter((path) => path.includes("emoji")),
    [],
  );
  await keyboardPage.tap("emoji");
  await clickButton(page, "grinning face");
  await keyboardPage.expectText("😀");

  site.intercept = (request) => Boolean(request.destroy());
  t.after(() => Object.assign(site, { intercept: undefined }));
  await page.reload();
  await keyboardPage.tap("emoji");
  await page.locator(".emoji").first().waitFor();
  assert.deepEqual(await page.locator(".emoji").allTextContents(), ["😀"]);

  await clickButton(page, "About");
  await clickButton(page, "Erase what it has learnt");
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /😀/);
});
