// The donation page's controls under Android and iOS behavior, emulated in Chromium.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium } from "../../support/chromium.ts";
import { Collector } from "../../support/collector.ts";
import { DonationPage } from "../../support/donation-page.ts";

const browser = await launchChromium();
after(() => browser.close());

/**
 * Android's Back gesture intercepts a horizontal drag that starts within this many dp of an edge.
 */
const backGestureInset = 30;

test("on Android, key centers avoid the Back gesture zone and rows match the rendered keys", async (t) => {
  const collector = await Collector.start(t, ["people quail"]);
  const donationPage = await DonationPage.open(t, browser, collector.url, (context) =>
    context.addInitScript(() => {
      const value = "Mozilla/5.0 (Linux; Android 10; K) Chrome/140.0.0.0 Mobile Safari/537.36";
      Object.defineProperty(navigator, "userAgent", { value });
    }),
  );
  const { page } = donationPage;
  const expectCentersOutsideZone = async () => {
    const distances = await page.locator("[data-letter]").evaluateAll(async (keys) => {
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      return keys.map((key) => {
        const { left, width } = key.getBoundingClientRect();
        return Math.min(left + width / 2, innerWidth - left - width / 2);
      });
    });
    assert.equal(distances.length, 26);
    assert.ok(
      Math.min(...distances) > backGestureInset,
      `${Math.min(...distances)} px from a screen edge`,
    );
  };
  const renderedFrames = new Map<string, { width: number; height: number }>();
  const swipeWord = async () => {
    await page.locator("mark").waitFor();
    await expectCentersOutsideZone();
    const frame = await page.locator(".frame").boundingBox();
    assert.ok(frame);
    renderedFrames.set((await donationPage.swipeWords(1)).join(), frame);
  };
  await donationPage.startCapture();
  await swipeWord();
  await donationPage.tapButtons("Settings");
  await page.getByLabel("Board width").fill("70");
  for (const side of ["Right", "Left"]) {
    await page.getByRole("radio", { name: side }).check();
    await expectCentersOutsideZone();
  }
  await donationPage.tapButtons("Start swiping");
  await swipeWord();
  await donationPage.submitFirstBatch();
  await donationPage.expectVisibleText("Sent: 2");

  const lines = (await donationPage.downloadFile("Download my data")).trim().split("\n");
  const positions: Record<string, string> = {};
  for (const { word, data, setup } of lines.map((line) => JSON.parse(line))) {
    const frame = renderedFrames.get(word);
    assert.ok(frame);
    // The server rounds sizes to 10 px.
    for (const side of ["width", "height"] as const)
      assert.ok(Math.abs(setup.board[side] - frame[side]) <= 5.5, `${word}: ${side}`);
    const key = setup.layout.keys.find(({ letter }: { letter: string }) => letter === word[0]);
    assert.ok(Math.hypot(data[0].x - key.cx, data[0].y - key.cy) < 0.02, `${word}: first point`);
    positions[word] = setup.board.position;
  }
  assert.deepEqual(positions, { people: "full", quail: "left" });
});

test("selects and text fields use at least 16 px, below which iOS zooms in", async (t) => {
  const collector = await Collector.start(t, ["people"]);
  const donationPage = await DonationPage.open(t, browser, collector.url);
  await donationPage.agree();
  await donationPage.tapButtons("I have a receipt");
  const fontSizes = await donationPage.page
    .locator("select, .field")
    .evaluateAll((fields) => fields.map((field) => parseFloat(getComputedStyle(field).fontSize)));
  assert.equal(fontSizes.length, 7);
  assert.ok(Math.min(...fontSizes) >= 16, fontSizes.join());
});

test("VoiceOver's synthetic pointer events neither record nor undo a swipe", async (t) => {
  const collector = await Collector.start(t, ["a I a"]);
  const donationPage = await DonationPage.open(t, browser, collector.url);
  await donationPage.startCapture();
  await donationPage.swipeWords(1);
  const activateKey = (selector: string) =>
    donationPage.page.locator(selector).evaluate((key) => {
      const { x, y, width, height } = key.getBoundingClientRect();
      const position = { clientX: x + width / 2, clientY: y + height / 2 };
      const init = { ...position, bubbles: true, composed: true, width: 0, height: 0 };
      for (const type of ["pointerdown", "pointerup"])
        key.dispatchEvent(new PointerEvent(type, { ...init, pointerType: "touch" }));
      key.dispatchEvent(new MouseEvent("click", { ...init, detail: 1 }));
    });
  await activateKey('[data-letter="i"]');
  assert.equal(await donationPage.getCurrentWord(), "I");
  await activateKey('[data-action="backspace"]');
  assert.equal(await donationPage.getCurrentWord(), "I");
  await donationPage.expectVisibleText("Swipes: 1");
});
