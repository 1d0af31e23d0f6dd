// Android's gesture navigation takes a horizontal drag that starts within 30 dp of a screen edge.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Point } from "anyswipe";
import type { Page } from "playwright-core";
import { launchChromium } from "../../support/chromium.ts";
import { Collector } from "../../support/collector.ts";
import { DonationPage } from "../../support/donation-page.ts";
import { serveDirectory } from "../../support/site.ts";
import { expectWords, getControl, openSite } from "../../support/site-page.ts";

const [browser, site] = await Promise.all([launchChromium(), serveDirectory("build/site")]);
after(() => Promise.all([browser.close(), site.close()]));

const backGestureInset = 30;
const userAgent = "Mozilla/5.0 (Linux; Android 10; K) Chrome/156.0.0.0 Mobile Safari/537.36";

/** The page gets a `touchcancel` when the system takes the drag. */
function getFinalTouchType(page: Page, [start]: readonly Point[]): "touchEnd" | "touchCancel" {
  const [x, width] = [start?.x ?? 0, page.viewportSize()?.width ?? 0];
  return Math.min(x, width - x) <= backGestureInset ? "touchCancel" : "touchEnd";
}

/** The distance from the outermost letter key's center to the nearest viewport edge. */
function measureEdgeDistance(page: Page): Promise<number> {
  return page.locator("[data-letter]").evaluateAll(async (keys) => {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    const centers = keys.map((key) => key.getBoundingClientRect()).map((r) => r.x + r.width / 2);
    return Math.min(...centers.map((x) => Math.min(x, innerWidth - x)));
  });
}

async function expectOutsideGestureZone(page: Page, label: string): Promise<void> {
  const distance = await measureEdgeDistance(page);
  assert.ok(
    distance > backGestureInset + 5,
    `${label}: a key center is ${distance} px from an edge`,
  );
}

test("the typing page on Android", async (t) => {
  const keyboardPage = await openSite(t, browser, site.url, { userAgent });
  const { page } = keyboardPage;
  const keyboard = page.locator("swipe-keyboard");
  await keyboardPage.waitForEngine("neural");

  await t.test("types words that start on the outer keys", async () => {
    for (const word of ["people", "question", "always", "little"]) {
      const path = await keyboardPage.generateSwipePath(word);
      await keyboardPage.touchPath(path, getFinalTouchType(page, path));
    }
    await expectWords(keyboardPage, "people question always little");
  });

  await t.test("types the outer key for a tap in the inset", async () => {
    await keyboardPage.textArea.fill("");
    await keyboardPage.touchPath([{ ...(await keyboardPage.getKeyCenter("q")), x: 10 }]);
    await keyboardPage.expectText("Q");
  });

  await t.test("keeps its board's size, and narrows the keys on Android only", async () => {
    const other = await openSite(t, browser, site.url);
    const measureBoard = (on: Page) => on.locator(".board").boundingBox();
    assert.deepEqual(await measureBoard(page), await measureBoard(other.page));
    assert.ok((await measureEdgeDistance(other.page)) < backGestureInset);
    await other.page.close();
  });

  await t.test("avoids the zone for each layout, position and orientation", async () => {
    for (const layout of ["dvorak", "jcuken", "qwerty"]) {
      await getControl(page, "Layout").selectOption(layout);
      await expectOutsideGestureZone(page, layout);
    }
    for (const [width, height] of [
      [320, 600],
      [780, 390],
    ] as const) {
      await page.setViewportSize({ width, height });
      for (const [size, position] of [
        ["100", "center"],
        ["70", "left"],
        ["70", "right"],
      ] as const) {
        await keyboard.evaluate((element, value) => element.setAttribute("size", value), size);
        await keyboard.evaluate((element, to) => element.setAttribute("position", to), position);
        await expectOutsideGestureZone(page, `${width} px, ${position}`);
      }
    }
  });
});

test("the donation page on Android records a swipe that starts on an outer key", async (t) => {
  const collector = await Collector.start(t, ["people bring their yellow window"]);
  const donor = await DonationPage.open(t, browser, collector.url, (context) =>
    context.addInitScript(
      (value) => Object.defineProperty(navigator, "userAgent", { value }),
      userAgent,
    ),
  );
  await donor.startCapture();
  await expectOutsideGestureZone(donor.page, "donation board");
  const path = await donor.generateSwipePath("people");
  await donor.touchPath(path, getFinalTouchType(donor.page, path));
  await donor.page.locator("mark", { hasText: "bring" }).waitFor();
});
