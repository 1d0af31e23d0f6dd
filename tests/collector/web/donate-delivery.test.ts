import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Route } from "playwright-core";
import english from "../../../collector/data/texts/en.json" with { type: "json" };
import type { Upload } from "../../../collector/web/protocol.ts";
import { launchChromium } from "../../support/chromium.ts";
import { Collector } from "../../support/collector.ts";
import { DonationPage } from "../../support/donation-page.ts";

const browser = await launchChromium();
after(() => browser.close());

const prompts = ["people bring their yellow window"];
const uploadRoute = "**/api/swipes";

test("a full server disk is reported, and the upload is retried when space is free", async (t) => {
  const collector = await Collector.start(t, prompts);
  const donationPage = await DonationPage.open(t, browser, collector.url);
  await donationPage.startCapture();
  await donationPage.swipeWords(2);
  await collector.setDiskFull(true);
  await donationPage.submitFirstBatch();
  await donationPage.expectVisibleText(english.error_storage_full);
  await collector.setDiskFull(false);
  await donationPage.expectVisibleText("Sent: 2");
  assert.equal(await collector.countSwipes(), 2);
});

test("swipes are stored exactly once despite a lost response, HTTP 429 and two tabs", async (t) => {
  const collector = await Collector.start(t, prompts);
  const donationPage = await DonationPage.open(t, browser, collector.url);
  const context = donationPage.page.context();
  await donationPage.startCapture();
  await donationPage.swipeWords(3);
  await context.route(uploadRoute, (route) => route.fetch().then(() => route.abort()));
  await donationPage.submitFirstBatch();
  await donationPage.expectVisibleText(english.error_offline);
  const otherTab = await donationPage.openInNewTab();
  await otherTab.expectVisibleText("Waiting on this device: 3");

  await context.route(uploadRoute, (route) =>
    route.fulfill({ status: 429, headers: { "Retry-After": "1" } }),
  );
  await Promise.all(
    [donationPage, otherTab].map((tab) => tab.getButton("Send now").dispatchEvent("click")),
  );
  await Promise.all([
    donationPage.expectVisibleText(english.error_too_fast),
    otherTab.expectVisibleText(english.error_too_fast),
  ]);
  await context.unrouteAll();
  await Promise.all([
    donationPage.expectVisibleText("Sent: 3"),
    otherTab.expectVisibleText("Sent: 3"),
  ]);
  assert.equal(await collector.countSwipes(), 3);
});

test("a rejected swipe or session is reported and does not block other uploads", async (t) => {
  const collector = await Collector.start(t, prompts);
  const donationPage = await DonationPage.open(t, browser, collector.url);
  await donationPage.startCapture();
  await donationPage.swipeWords(1);
  await donationPage.tapButtons("Settings");
  await donationPage.page.getByLabel("Board width").fill("80");
  await donationPage.tapButtons("Start swiping");
  await donationPage.swipeWords(4);
  // Simulates a proxy that accepts at most two swipes a request, and corrupts the first session
  // and the second swipe.
  await donationPage.page.route(uploadRoute, (route) => {
    const upload: Upload = route.request().postDataJSON();
    if (upload.swipes.length > 2) return route.fulfill({ status: 413, body: "<h1>Too large</h1>" });
    for (const swipe of upload.swipes) {
      if (swipe.word_idx === 0) upload.session.consent = "";
      if (swipe.word_idx === 1) swipe.data = [];
    }
    return route.continue({ postData: JSON.stringify(upload) });
  });
  await donationPage.submitFirstBatch();
  await donationPage.expectVisibleText("Sent: 3");
  await donationPage.expectVisibleText(
    `Swipes that were not accepted: 1. ${english.error_bad_session}`,
  );
  await donationPage.expectVisibleText(
    `Swipes that were not accepted: 1. ${english.error_bad_swipe}`,
  );
  assert.equal(await collector.countSwipes(), 3);

  await donationPage.page.unrouteAll();
  await donationPage.getButton("Try again").first().tap();
  await donationPage.expectVisibleText("Sent: 4");
});

test("deletion does not wait for a stalled upload, which then gets HTTP 410", async (t) => {
  const collector = await Collector.start(t, prompts);
  const donationPage = await DonationPage.open(t, browser, collector.url);
  await donationPage.startCapture();
  await donationPage.swipeWords(2);
  const stalledUpload = Promise.withResolvers<Route>();
  await donationPage.page.route(uploadRoute, stalledUpload.resolve);
  await donationPage.submitFirstBatch();
  const upload = await stalledUpload.promise;
  await donationPage.tapButtons("Delete my donation", "Delete everything");
  await donationPage.expectVisibleText(english.delete_done);
  assert.equal((await upload.fetch()).status(), 410);
  assert.equal(await collector.countSwipes(), 0);
});

test("a failure to delete the donation or clear the device is reported", async (t) => {
  const collector = await Collector.start(t, prompts);
  const donationPage = await DonationPage.open(t, browser, collector.url);
  await donationPage.startCapture();
  await donationPage.swipeWords(1);
  await donationPage.submitFirstBatch();
  await donationPage.expectVisibleText("Sent: 1");
  await collector.setDiskFull(true);
  await donationPage.tapButtons("Delete my donation", "Delete everything");
  await donationPage.expectVisibleText(/The server could not do that just now.*study@example.org/);

  await donationPage.page.evaluate(() => {
    IDBDatabase.prototype.transaction = () => {
      throw new DOMException("", "UnknownError");
    };
  });
  await donationPage.tapButtons("Cancel", "Next participant", "Clear this device");
  await donationPage.expectVisibleText(english.storage_not_cleared);
});

test("changed terms require new consent, and each swipe retains its consent version", async (t) => {
  const collector = await Collector.start(t, prompts);
  const donationPage = await DonationPage.open(t, browser, collector.url);
  await donationPage.startCapture();
  await donationPage.swipeWords(1);
  await collector.writeStudy(prompts, { licence: "MIT" });
  await collector.startServer();
  await donationPage.page.reload();
  await donationPage.expectVisibleText(english.consent_changed);
  await donationPage.startCapture();
  await donationPage.swipeWords(1);
  await donationPage.submitFirstBatch();
  await donationPage.expectVisibleText("Sent: 2");
  const lines = (await donationPage.downloadFile("Download my data")).trim().split("\n");
  const [oldConsent, newConsent] = lines.map((line) => JSON.parse(line).setup.consent);
  assert.equal(
    newConsent,
    (await (await fetch(`${collector.url}donate/study.json`)).json()).consent,
  );
  assert.notEqual(oldConsent, newConsent);
});

test("the next participant gets a new receipt, after a warning about unsent swipes", async (t) => {
  const collector = await Collector.start(t, prompts);
  const donationPage = await DonationPage.open(t, browser, collector.url);
  await donationPage.startCapture();
  await donationPage.swipeWords(2);
  const otherTab = await donationPage.openInNewTab();
  await otherTab.tapButtons("Next participant");
  await otherTab.expectVisibleText("Swipes that have not been handed in, and would be lost: 2");
  await otherTab.tapButtons("Hand them in first", "Send (2)");
  const receipt = await otherTab.page.locator(".receipt").innerText();
  await otherTab.tapButtons("I have kept it");
  await otherTab.expectVisibleText("Sent: 2");
  await otherTab.tapButtons("Next participant", "Clear this device");

  await donationPage.page.bringToFront();
  await donationPage.startCapture();
  await donationPage.expectVisibleText("Swipes: 0");
  await donationPage.swipeWords(1);
  assert.notEqual(await donationPage.submitFirstBatch(), receipt);
  await donationPage.expectVisibleText("Sent: 1");
  assert.equal(await collector.countSwipes(), 3);
});

/** Init scripts by storage error, keyed by the suffix of its "storage_" text. */
const storageErrorScripts = {
  forbidden: () => {
    indexedDB.open = () => {
      throw new DOMException("", "SecurityError");
    };
  },
  full: () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  },
  later: () => {
    if (location.host) indexedDB.open("anyswipe.donation:/", 2);
  },
};

test("on a storage error, the page reports it, warns before unloading and still uploads", async (t) => {
  const collector = await Collector.start(t, prompts);
  for (const errorKind of ["forbidden", "full", "later"] as const) {
    const donationPage = await DonationPage.open(t, browser, collector.url, (context) =>
      context.addInitScript(storageErrorScripts[errorKind]),
    );
    await donationPage.startCapture();
    await donationPage.swipeWords(1);
    await donationPage.expectVisibleText(english[`storage_${errorKind}`]);
    const warning = donationPage.page.waitForEvent("dialog");
    await donationPage.page.close({ runBeforeUnload: true });
    await (await warning).dismiss();
    await donationPage.submitFirstBatch();
    await donationPage.expectVisibleText("Sent: 1");
  }
  assert.equal(await collector.countSwipes(), 3);
});
