// A returning donor, after the terms, the database or the whole study at the URL has changed.
import assert from "node:assert/strict";
import { readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { after, test } from "node:test";
import english from "../../../collector/data/texts/en.json" with { type: "json" };
import { launchChromium } from "../../support/chromium.ts";
import { Collector, runCli } from "../../support/collector.ts";
import { DonationPage } from "../../support/donation-page.ts";
import { serveStaticStudy } from "../../support/static-study.ts";

const browser = await launchChromium();
after(() => browser.close());

const prompts = ["people bring their yellow window"];
const otherOperator = { operator: "Another Lab", contact: "lab@example.net" };

async function donateSwipes(donationPage: DonationPage, swipeCount: number): Promise<string> {
  await donationPage.startCapture();
  await donationPage.swipeWords(swipeCount);
  const receipt = await donationPage.submitFirstBatch();
  await donationPage.expectVisibleText(`Sent: ${swipeCount}`);
  return receipt;
}

async function restartWithEmptyDatabase(collector: Collector): Promise<void> {
  await collector.stopServer();
  await rename(collector.dataDirectory, `${collector.dataDirectory}.old`);
  await collector.startServer();
}

async function readTerms(donationPage: DonationPage): Promise<string[]> {
  await donationPage.tapButtons("The terms");
  const terms = donationPage.page.locator("dialog .terms");
  await terms.first().waitFor();
  const texts = await terms.allInnerTexts();
  await donationPage.tapButtons("Close");
  return texts;
}

test("a study that replaces the trial asks for consent, and counts from 0", async (t) => {
  const collector = await Collector.create(t);
  await collector.startServer();
  const donationPage = await DonationPage.open(t, browser, collector.url);
  await donateSwipes(donationPage, 3);
  await collector.writeStudy(prompts, { quota: 2 });
  await restartWithEmptyDatabase(collector);

  await donationPage.reload();
  await donationPage.expectVisibleText("The Test Institute. Contact: study@example.org");
  await donationPage.startCapture();
  await donationPage.expectVisibleText("Swipes: 0 of 2");
  await donationPage.swipeWords(2);
  await donationPage.tapButtons("Send (2)", "I have kept it");
  await donationPage.expectVisibleText("Sent: 2");
  assert.equal(await collector.countSwipes(), 2);
});

test("a study that replaces the trial on the same database counts from 0", async (t) => {
  const collector = await Collector.create(t);
  await collector.startServer();
  const donationPage = await DonationPage.open(t, browser, collector.url);
  await donateSwipes(donationPage, 3);
  await collector.writeStudy(prompts, { quota: 2 });
  await collector.startServer();
  await donationPage.reload();
  await donationPage.tapButtons("Your donation");
  await donationPage.expectVisibleText("Sent: 0");
  assert.equal((await donationPage.downloadFile("Download my data")).trim().split("\n").length, 3);
  await donationPage.tapButtons("Keep swiping");
  await donationPage.startCapture();
  await donationPage.expectVisibleText("Swipes: 0 of 2");
  await donationPage.swipeWords(2);
  await donationPage.tapButtons("Send (2)");
  await donationPage.expectVisibleText("Sent: 2");
});

test("after the retention period, the donor is asked for consent and counts from 0", async (t) => {
  const collector = await Collector.start(t, prompts, { quota: 2 });
  const donationPage = await DonationPage.open(t, browser, collector.url);
  const fillQuota = async () => {
    await donationPage.startCapture();
    await donationPage.expectVisibleText("Swipes: 0 of 2");
    await donationPage.swipeWords(2);
    await donationPage.tapButtons("Send (2)", "I have kept it");
    await donationPage.expectVisibleText("Sent: 2");
  };
  await fillQuota();
  await collector.stopServer();
  const database = new DatabaseSync(join(collector.dataDirectory, "donations.sqlite"));
  database.exec("UPDATE sessions SET started = 0");
  database.close();
  await collector.startServer();
  assert.equal(await collector.countSwipes(), 0);
  await donationPage.reload();
  await fillQuota();
  assert.equal(await collector.countSwipes(), 2);
});

test("a new database restarts the donation, and the receipt still controls the first", async (t) => {
  const collector = await Collector.start(t, prompts, { quota: 3 });
  const donationPage = await DonationPage.open(t, browser, collector.url);
  await donationPage.startCapture();
  await donationPage.swipeWords(3);
  await donationPage.tapButtons("Send (3)", "I have kept it");
  await donationPage.expectVisibleText("Sent: 3");
  await restartWithEmptyDatabase(collector);

  await donationPage.reload();
  await donationPage.expectVisibleText(english.consent_intro);
  assert.equal(await donationPage.page.getByText(english.consent_changed).count(), 0);
  await donationPage.startCapture();
  await donationPage.expectVisibleText("Swipes: 0 of 3");

  // The receipt has been retained, so it still controls the first database when that returns.
  await collector.stopServer();
  await rm(collector.dataDirectory, { recursive: true });
  await rename(`${collector.dataDirectory}.old`, collector.dataDirectory);
  await collector.startServer();
  await donationPage.reload();
  await donationPage.expectVisibleText("Sent: 3");
  await donationPage.tapButtons("Delete my donation", "Delete everything");
  await donationPage.expectVisibleText(english.delete_done);
  assert.equal(await collector.countSwipes(), 0);
});

test("unsent swipes never reach another operator, and stay available with the receipt", async (t) => {
  const collector = await Collector.start(t, prompts);
  const donationPage = await DonationPage.open(t, browser, collector.url);
  const receipt = await donateSwipes(donationPage, 1);
  await donationPage.tapButtons("Keep swiping");
  await donationPage.swipeWords(2);
  await collector.stopServer();
  await donationPage.tapButtons("Review", "Send (2)");
  await donationPage.expectVisibleText(english.error_offline);
  await donationPage.page.goto("about:blank");
  await collector.writeStudy(prompts, otherOperator);
  await restartWithEmptyDatabase(collector);

  donationPage.requestUrls.length = 0;
  await donationPage.page.goto(`${collector.url}donate/`);
  await donationPage.agree();
  await donationPage.tapButtons("Your donation");
  await donationPage.expectVisibleText("Sent: 0");
  await donationPage.expectVisibleText("Waiting on this device: 2");
  assert.ok(!donationPage.requestUrls.some((url) => url.endsWith("api/swipes")));
  await donationPage.tapButtons("Next participant");
  await donationPage.expectVisibleText("Swipes that have not been handed in, and would be lost: 2");
  await donationPage.tapButtons("Hand them in first");
  const file = JSON.parse(await donationPage.downloadFile("Save the file"));
  const [{ session, swipes }] = file.uploads;
  assert.equal(swipes.length, 2);
  assert.equal(JSON.parse(file.documents[session.consent]).operator, "The Test Institute");
  await donationPage.expectAccessible();
  await donationPage.tapButtons("Delete my donation");
  await donationPage.expectVisibleText(new RegExp(`gave to The Test Institute:\\s+${receipt}`));
});

test("a page left open while the study is replaced loads the new consent", async (t) => {
  const collector = await Collector.start(t, prompts);
  const donationPage = await DonationPage.open(t, browser, collector.url);
  await donationPage.startCapture();
  await donationPage.swipeWords(2);
  await collector.writeStudy(prompts, otherOperator);
  await restartWithEmptyDatabase(collector);
  await donationPage.submitFirstBatch();
  await donationPage.expectVisibleText("Another Lab. Contact: lab@example.net");
  await donationPage.tapButtons("Your donation");
  await donationPage.expectVisibleText("Waiting on this device: 2");
  assert.equal(await collector.countSwipes(), 0);
});

test("on a static host, another operator's file and quota omit the earlier swipes", async (t) => {
  const collector = await Collector.create(t);
  const publishStudy = async (fields: object) => {
    await collector.writeStudy(prompts, fields);
    await runCli("corpus", "study", "--study", collector.studyFile, "--out", collector.directory);
  };
  await publishStudy({});
  const site = await serveStaticStudy(t, collector.directory);
  const donationPage = await DonationPage.open(t, browser, site.url);
  await donationPage.startCapture();
  await donationPage.swipeWords(3);
  await donationPage.submitFirstBatch();
  await donationPage.downloadFile("Save the file");

  await publishStudy({ ...otherOperator, quota: 2 });
  await donationPage.reload();
  await donationPage.startCapture();
  await donationPage.expectVisibleText("Swipes: 0 of 2");
  await donationPage.swipeWords(1);
  await donationPage.submitFirstBatch();
  const pendingDownload = donationPage.page.waitForEvent("download");
  await donationPage.getButton("Save the file").first().tap();
  const file = await readFile(await (await pendingDownload).path(), "utf8");
  assert.equal(JSON.parse(file).uploads[0].swipes.length, 1);
  assert.doesNotMatch(file, /The Test Institute/);
});

test("the terms dialog shows what the donor agreed to, on any device", async (t) => {
  const collector = await Collector.start(t, prompts);
  const donationPage = await DonationPage.open(t, browser, collector.url);
  const receipt = await donateSwipes(donationPage, 1);
  await collector.writeStudy(prompts, { licence: "MIT" });
  await collector.startServer();
  const readLicenses = async (device: DonationPage) =>
    (await readTerms(device)).map((terms) => /published under (\S+)\./.exec(terms)?.[1]);

  await donationPage.reload();
  await donationPage.expectVisibleText(english.consent_changed);
  await donationPage.tapButtons("Your donation");
  assert.deepEqual(await readLicenses(donationPage), ["CC0-1.0"]);

  const secondDevice = await DonationPage.open(t, browser, collector.url);
  await secondDevice.enterReceipt(receipt);
  assert.deepEqual(await readLicenses(secondDevice), ["CC0-1.0"]);

  await donationPage.tapButtons("Keep swiping");
  await donationPage.agree();
  await donationPage.tapButtons("Your donation");
  assert.deepEqual(await readLicenses(donationPage), ["MIT", "CC0-1.0"]);
});

test("a receipt can be entered after consenting, and no draft or receipt is lost", async (t) => {
  const collector = await Collector.start(t, prompts);
  const firstReceipt = await donateSwipes(await DonationPage.open(t, browser, collector.url), 2);

  const returningDevice = await DonationPage.open(t, browser, collector.url);
  await returningDevice.startCapture();
  await returningDevice.swipeWords(1);
  await returningDevice.tapButtons("Settings");
  await returningDevice.enterReceipt(firstReceipt);
  await returningDevice.expectVisibleText("Sent: 2");
  await returningDevice.tapButtons("Review", "Send (1)");
  await returningDevice.expectVisibleText("Sent: 3");

  const otherDevice = await DonationPage.open(t, browser, collector.url);
  const otherReceipt = await donateSwipes(otherDevice, 1);
  await otherDevice.tapButtons("Keep swiping");
  await otherDevice.swipeWords(1);
  await otherDevice.tapButtons("Settings");
  await otherDevice.enterReceipt(firstReceipt);
  await otherDevice.expectVisibleText("Swipes that have not been handed in, and would be lost: 1");
  await otherDevice.tapButtons("Hand them in first", "Send (1)");
  await otherDevice.expectVisibleText("Sent: 2");
  await otherDevice.tapButtons("I have a receipt");
  await otherDevice.expectVisibleText(otherReceipt);
  await otherDevice.tapButtons("Cancel");
  await otherDevice.enterReceipt(firstReceipt);
  await otherDevice.expectVisibleText("Sent: 3");
  assert.equal(await collector.countSwipes(), 5);
});

test("clearing the device warns of rejected swipes, and can send them again", async (t) => {
  const collector = await Collector.start(t, prompts);
  const donationPage = await DonationPage.open(t, browser, collector.url);
  await donationPage.startCapture();
  await donationPage.swipeWords(2);
  await donationPage.page.route("**/api/swipes", (route) =>
    route.fulfill({ status: 400, json: { error: "bad_request" } }),
  );
  await donationPage.submitFirstBatch();
  await donationPage.expectVisibleText(
    `Swipes that were not accepted: 2. ${english.error_bad_request}`,
  );
  await donationPage.tapButtons("Next participant");
  await donationPage.expectVisibleText("Swipes that have not been handed in, and would be lost: 2");
  assert.equal(await donationPage.getButton("Clear this device").count(), 0);
  await donationPage.page.unrouteAll();
  await donationPage.tapButtons("Hand them in first");
  await donationPage.getButton("Clear this device").waitFor();
  await donationPage.expectVisibleText("Sent: 2");
});
