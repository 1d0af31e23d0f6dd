// The donation page under mobile conditions, emulated in Chromium.
import assert from "node:assert/strict";
import { after, type TestContext, test } from "node:test";
import type { BrowserContext, Locator } from "playwright-core";
import english from "../../../collector/data/texts/en.json" with { type: "json" };
import { launchChromium } from "../../support/chromium.ts";
import { Collector } from "../../support/collector.ts";
import { DonationPage } from "../../support/donation-page.ts";

const browser = await launchChromium();
after(() => browser.close());

const prompts = ["people bring their yellow window"];

async function openDonationPage(
  t: TestContext,
  prepare?: (context: BrowserContext) => Promise<unknown>,
) {
  const collector = await Collector.start(t, prompts);
  return DonationPage.open(t, browser, collector.url, prepare);
}

/**
 * The page's timers are suspended between the taps, so that a loaded machine cannot separate them.
 */
async function doubleTap(
  { page }: DonationPage,
  button: Locator,
  waitForResult?: () => Promise<unknown>,
) {
  // The previous double tap's resumed timers cannot be cleared, and would remove the new guard.
  await page.locator(".double-tap-guard").waitFor({ state: "detached" });
  await button.tap({ trial: true });
  const box = await button.boundingBox();
  assert.ok(box);
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const resumeTimers = await page.evaluateHandle(() => {
    const original = window.setTimeout;
    const suspended: Parameters<typeof original>[] = [];
    Object.assign(window, {
      setTimeout: (...args: Parameters<typeof original>) => -suspended.push(args),
    });
    return () => {
      window.setTimeout = original;
      for (const args of suspended) setTimeout(...args);
    };
  });
  await page.touchscreen.tap(x, y);
  await waitForResult?.();
  await page.touchscreen.tap(x + 3, y + 2);
  await resumeTimers.evaluate((resume) => resume());
}

test("after a first visit to the donation page alone, it reloads offline with its swipes", async (t) => {
  const collector = await Collector.start(t, prompts);
  const donationPage = await DonationPage.open(t, browser, collector.url);
  const { page } = donationPage;
  assert.deepEqual(
    await page.evaluate(() => caches.keys()),
    [],
    "nothing is stored before consent",
  );
  await donationPage.startCapture();
  await donationPage.swipeWords(2);
  await page.locator("html[data-offline]").waitFor();
  const cachedUrls = await page.evaluate(async () => {
    const opened = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    return (await Promise.all(opened.map((cache) => cache.keys()))).flat().map(({ url }) => url);
  });
  assert.deepEqual(
    cachedUrls.filter((url) => /lexicon|\.onnx|ort-wasm.*\.wasm/.test(url)),
    [],
  );

  await collector.stopServer();
  await page.context().setOffline(true);
  await donationPage.reload();
  await donationPage.expectVisibleText("To review: 2");
  await donationPage.tapButtons("Keep swiping");
  await donationPage.swipeWords(1);
  await donationPage.submitFirstBatch();
  await donationPage.expectVisibleText("Waiting on this device: 3");
  await collector.startServer();
  await page.context().setOffline(false);
  await donationPage.expectVisibleText("Sent: 3");
});

test("a double tap performs one action, and a removal can be undone", async (t) => {
  const donationPage = await openDonationPage(t);
  const { page } = donationPage;
  await donationPage.startCapture();
  await donationPage.swipeWords(3);
  await donationPage.touchPath(await donationPage.generateSwipePath("zaz"));
  await doubleTap(donationPage, donationPage.getButton("Try again"));
  assert.equal(await donationPage.getCurrentWord(), "yellow");
  await donationPage.touchPath(await donationPage.generateSwipePath("zaz"));
  await doubleTap(donationPage, donationPage.getButton("Keep it"));
  assert.equal(await donationPage.getCurrentWord(), "window");
  await donationPage.expectVisibleText("Swipes: 4");

  await doubleTap(donationPage, donationPage.getButton("Review"));
  const listWords = () => page.locator(".swipes h3").allInnerTexts();
  await doubleTap(donationPage, donationPage.getButton("Remove “people”"));
  assert.deepEqual(await listWords(), ["bring", "their", "yellow"]);
  await donationPage.expectAccessible();
  await donationPage.tapButtons("Remove “their”");
  await doubleTap(donationPage, donationPage.getButton("Undo").first());
  assert.deepEqual(await listWords(), ["people", "bring", "yellow"]);

  await donationPage.tapButtons("Send (3)");
  await doubleTap(donationPage, donationPage.getButton("I have kept it"));
  await donationPage.expectVisibleText("Sent: 3");
  assert.equal(await page.locator("main h2").innerText(), english.home_title);
  assert.equal(await page.locator("dialog[open]").count(), 0);
  for (const name of ["Next participant", "Delete my donation"]) {
    await doubleTap(donationPage, donationPage.getButton(name));
    await donationPage.tapButtons("Cancel");
  }
  await donationPage.expectVisibleText("Sent: 3");
});

test("a double tap does not press the key that appears under it, but Undo repeats", async (t) => {
  const donationPage = await openDonationPage(t);
  await donationPage.startCapture();
  await donationPage.swipeWords(4);
  await doubleTap(donationPage, donationPage.getButton("Undo"));
  await donationPage.expectVisibleText("Swipes: 2");

  const keyBox = await donationPage.page.locator('[data-action="backspace"]').boundingBox();
  assert.ok(keyBox);
  await donationPage.tapButtons("Review");
  await donationPage.getButton("Swipe more").evaluate((button, { x, y, width, height }) => {
    const rectangle = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
    button.style.cssText = `position: fixed; ${rectangle}`;
  }, keyBox);
  await doubleTap(donationPage, donationPage.getButton("Swipe more"), () =>
    donationPage.getCurrentWord(),
  );
  assert.equal(await donationPage.getCurrentWord(), "their");
});

test("the browser's Back returns to the previous screen, and leaves from the first", async (t) => {
  const donationPage = await openDonationPage(t);
  const { page } = donationPage;
  const goBackTo = async (screen: string) => {
    await page.evaluate(() => history.back());
    await page.locator(`body[data-screen=${screen}]:not(:has(dialog[open]))`).waitFor();
  };
  await donationPage.startCapture();
  await donationPage.swipeWords(2);
  for (const name of ["Review", "Settings", "Review"]) {
    await donationPage.tapButtons(name);
    await goBackTo("capture");
    assert.equal(await donationPage.getCurrentWord(), "their");
  }
  await goBackTo("setup");
  await donationPage.tapButtons("Start swiping", "Review", "Send (2)");
  await goBackTo("home");
  await donationPage.tapButtons("Delete my donation");
  await goBackTo("home");
  await donationPage.expectVisibleText("Waiting on this device: 2");
  await Promise.all([page.waitForURL("about:blank"), page.evaluate(() => history.back())]);
});

test("the guidance and the current word stay visible with the longest prompt", async (t) => {
  const longestPrompt = "people bring their yellow window ".repeat(10).slice(0, 296);
  const collector = await Collector.start(t, [longestPrompt]);
  const donationPage = await DonationPage.open(t, browser, collector.url);
  const { page } = donationPage;
  await page.setViewportSize({ width: 360, height: 600 });
  await donationPage.startCapture();
  const expectVisible = async () => {
    for (const selector of ["mark", ".guidance"]) {
      const visibleRatio = await page.locator(selector).evaluate(
        (element) =>
          new Promise<number>((resolve) => {
            new IntersectionObserver(([entry]) => resolve(entry?.intersectionRatio ?? 0)).observe(
              element,
            );
          }),
      );
      assert.ok(visibleRatio > 0.98, `${selector} is ${visibleRatio} visible`);
    }
  };
  await expectVisible();
  await donationPage.touchPath(await donationPage.generateSwipePath("zaz"));
  await donationPage.expectVisibleText("Paused");
  await expectVisible();
  await donationPage.tapButtons("Keep it");
  for (let index = 0; index < 30; index++)
    await donationPage.getButton("Skip word").dispatchEvent("click");
  await expectVisible();
  await donationPage.expectAccessible();
});

test("persistent storage is requested on consent and on resuming, not on opening", async (t) => {
  const collector = await Collector.start(t, prompts);
  const recordRequests = (context: BrowserContext) =>
    context.addInitScript(() => {
      if (!navigator.storage) return;
      navigator.storage.persist = async () => document.body.toggleAttribute("data-persist", true);
    });
  const countRequests = ({ page }: DonationPage) => page.locator("body[data-persist]").count();
  const donationPage = await DonationPage.open(t, browser, collector.url, recordRequests);
  assert.equal(await countRequests(donationPage), 0);
  await donationPage.startCapture();
  assert.equal(await countRequests(donationPage), 1);
  await donationPage.swipeWords(1);
  const receipt = await donationPage.submitFirstBatch();
  await donationPage.expectVisibleText("Sent: 1");

  const secondDevice = await DonationPage.open(t, browser, collector.url, recordRequests);
  await secondDevice.enterReceipt(receipt);
  await secondDevice.expectVisibleText("Sent: 1");
  assert.equal(await countRequests(secondDevice), 1);
});

// iOS never fires `beforeunload`, so a swipe must be stored, or reported as unstored, at once.
test("a swipe survives a dropped database connection, with no later write", async (t) => {
  const donationPage = await openDonationPage(t);
  await donationPage.startCapture();
  await donationPage.page.evaluate(() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = () => {
      IDBDatabase.prototype.transaction = transaction;
      throw new DOMException("Connection to Indexed Database server lost", "UnknownError");
    };
  });
  await donationPage.swipeWords(1);
  await donationPage.expectVisibleText("Swipes: 1");
  await donationPage.waitForStoredSwipes(1);
  assert.equal(await donationPage.page.getByText(english.storage_forbidden).count(), 0);
});

test("a failed write is reported, and retried when the page is hidden", async (t) => {
  const donationPage = await openDonationPage(t);
  await donationPage.startCapture();
  const hidePage = await donationPage.page.evaluateHandle(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
    return () => {
      IDBObjectStore.prototype.put = put;
      document.dispatchEvent(new Event("visibilitychange"));
    };
  });
  await donationPage.swipeWords(1);
  await donationPage.expectVisibleText(english.storage_full);
  await hidePage.evaluate((hide) => hide());
  await donationPage.waitForStoredSwipes(1);
});

test("a write that never completes is reported", async (t) => {
  const donationPage = await openDonationPage(t, (context) =>
    context.addInitScript(() => {
      const { open } = IDBFactory.prototype;
      // A request for a database that another connection blocks stays pending.
      if (location.host) open.call(indexedDB, "blocked", 1);
      indexedDB.open = () => open.call(indexedDB, "blocked", 2);
    }),
  );
  await donationPage.startCapture();
  await donationPage.swipeWords(1);
  await donationPage.expectVisibleText(english.storage_forbidden);
});
