// Behavior of iOS and Android, simulated from their source and bug reports.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { launchChromium } from "../../support/chromium.ts";
import { Collector } from "../../support/collector.ts";
import { DonationPage } from "../../support/donation-page.ts";
import { serveEmbeddingPage } from "../../support/embedding-page.ts";
import { serveDirectory } from "../../support/site.ts";
import { openSite } from "../../support/site-page.ts";

const [openPage, browser, site] = await Promise.all([
  serveEmbeddingPage(),
  launchChromium(),
  serveDirectory("build/site"),
]);
after(() => Promise.all([browser.close(), site.close()]));

const phone = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
const iPhone = { ...phone, userAgent: "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5) Safari/604.1" };
const android = { ...phone, userAgent: "Mozilla/5.0 (Linux; Android 10; K) Chrome/156.0.0.0" };

/**
 * WebKit's `_zoomToFocusRect` scales the page by 16 / font size. This lists where that exceeds 1.
 */
function listZoomingFields(page: Page): Promise<string[]> {
  const buttonTypes = ["checkbox", "radio", "range", "file", "button", "submit"];
  const selector = `select, textarea, [contenteditable], input:not(${buttonTypes.map((type) => `[type=${type}]`)})`;
  return page.locator(selector).evaluateAll((fields) => {
    if (fields.length === 0) return ["the page has no field"];
    return fields
      .filter((field) => 16 / Number.parseFloat(getComputedStyle(field).fontSize) > 1)
      .map((field) => field.outerHTML.slice(0, 80));
  });
}

/** Pointer events at the center of the key `pointerLetter`, then a click on the key `letter`. */
function activateKey(page: Page, letter: string, pointerLetter: string, init: PointerEventInit) {
  return page.locator("swipe-keyboard .frame").evaluate(
    (frame, { letter, pointerLetter, init }) => {
      const findKey = (name: string) => frame.querySelector(`[data-letter=${name}]`) as Element;
      const { x, y, width, height } = findKey(pointerLetter).getBoundingClientRect();
      const position = { clientX: x + width / 2, clientY: y + height / 2 };
      const common = { bubbles: true, composed: true, cancelable: true };
      const target = findKey(pointerLetter);
      const { detail, ...pointer } = { ...common, ...position, ...init };
      target.dispatchEvent(new PointerEvent("pointerdown", pointer));
      const allowsClick = target.dispatchEvent(new Event("touchstart", common));
      target.dispatchEvent(new PointerEvent("pointerup", pointer));
      if (allowsClick)
        findKey(letter).dispatchEvent(new MouseEvent("click", { ...common, detail }));
    },
    { letter, pointerLetter, init },
  );
}

test("the element on an iPhone", async (t) => {
  const { keyboardPage, page, keyboard, runSubtest, replaceField, expectValue } = await openPage(
    t,
    iPhone,
  );
  const field = page.locator("#message");
  const getFontSize = () => field.evaluate((field) => getComputedStyle(field).fontSize);

  await t.test("enlarges an unstyled text area before it has the focus", async () => {
    assert.deepEqual(await listZoomingFields(page), []);
  });

  await runSubtest("types one key for each VoiceOver activation", async () => {
    const voiceOver = { width: 0, height: 0, pointerType: "touch" };
    await activateKey(page, "a", "p", { ...voiceOver, detail: 1 });
    await activateKey(page, "b", "b", { ...voiceOver, detail: 0 });
    await keyboardPage.tap("c");
    await activateKey(page, "d", "q", { ...voiceOver, width: 1 / 3, height: 1 / 3, detail: 1 });
    await activateKey(page, "e", "q", { ...voiceOver, pointerType: "mouse", detail: 1 });
    await expectValue("Abcde");
  });

  await runSubtest("types one key for Safari's mouse, which reports no pressure", async () => {
    await page.locator("[data-letter=a]").evaluate((key) => {
      const { x, y } = key.getBoundingClientRect();
      const init = { bubbles: true, clientX: x + 9, clientY: y + 9, pointerType: "mouse" };
      for (const type of ["pointerdown", "pointerup"])
        key.dispatchEvent(new PointerEvent(type, init));
      key.dispatchEvent(new MouseEvent("click", { ...init, detail: 1 }));
    });
    await keyboardPage.tap("b");
    await expectValue("Ab");
  });

  await runSubtest(
    "leaves a large font alone, and restores a small one when it is removed",
    async () => {
      await replaceField('<div id="message" contenteditable style="font-size: 20px"></div>');
      await keyboardPage.tap("a");
      await expectValue("A");
      assert.equal(await getFontSize(), "20px");
      await replaceField('<input id="message" style="font-size: 12px">');
      await keyboardPage.tap("a");
      await expectValue("A");
      assert.equal(await getFontSize(), "16px");
      await keyboard.evaluate((element) => element.remove());
      assert.equal(await getFontSize(), "12px");
    },
  );
});

test("the element on Android types one key for TalkBack, and for a finger of size 0", async (t) => {
  const { page, expectValue } = await openPage(t, android);
  const talkBack = { width: 1, height: 1, pressure: 0, pointerType: "mouse" };
  await activateKey(page, "a", "a", { ...talkBack, detail: 0 });
  await activateKey(page, "b", "q", { ...talkBack, detail: 1 });
  await activateKey(page, "q", "c", { width: 0, height: 0, pointerType: "touch", detail: 1 });
  await expectValue("Abc");
});

test("no field of the site makes an iPhone zoom", async (t) => {
  const { page } = await openSite(t, browser, site.url, iPhone);
  for (const viewport of [
    phone.viewport,
    { width: 320, height: 600 },
    { width: 780, height: 390 },
  ]) {
    await page.setViewportSize(viewport);
    await page.goto(site.url);
    await page.locator("[data-letter]").first().waitFor();
    assert.deepEqual(await listZoomingFields(page), []);
    await page.goto(`${site.url}studio/`);
    await page.getByText("Every English letter has a key").waitFor();
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      assert.deepEqual(await listZoomingFields(page), []);
    }
  }
  const collector = await Collector.start(t, ["people bring their yellow window"]);
  const donor = await DonationPage.open(t, browser, collector.url);
  await donor.agree();
  await donor.getButton("Start swiping").waitFor();
  assert.deepEqual(await listZoomingFields(donor.page), []);
});
