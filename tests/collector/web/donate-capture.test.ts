import assert from "node:assert/strict";
import { after, test } from "node:test";
import english from "../../../collector/data/texts/en.json" with { type: "json" };
import { launchChromium } from "../../support/chromium.ts";
import { Collector } from "../../support/collector.ts";
import { DonationPage } from "../../support/donation-page.ts";

const browser = await launchChromium();
after(() => browser.close());

const listReviewedWords = (donationPage: DonationPage) =>
  donationPage.page.locator(".swipes h3").allInnerTexts();

test("only approved swipes are uploaded after undo, skip, retry and removal", async (t) => {
  const collector = await Collector.start(t, ["people bring", "yellow window"]);
  const donationPage = await DonationPage.open(t, browser, collector.url);
  await donationPage.startCapture();
  const [firstWord = "", secondWord = "", thirdWord = ""] = await donationPage.swipeWords(3);
  await donationPage.tapButtons("Undo");
  await donationPage.page.locator('[data-action="backspace"]').tap();
  assert.equal(
    await donationPage.getCurrentWord(),
    secondWord,
    "undo crosses into the previous prompt",
  );
  await donationPage.tapButtons("Skip word", "Undo", "Other words");
  assert.equal(await donationPage.getCurrentWord(), thirdWord);

  await donationPage.touchPath(await donationPage.generateSwipePath(thirdWord), "touchCancel");
  await donationPage.touchPath(await donationPage.generateSwipePath("p"));
  await donationPage.expectVisibleText(english.capture_not_a_swipe);
  await donationPage.expectVisibleText("Swipes: 1");

  await donationPage.touchPath(await donationPage.generateSwipePath("zaz"));
  await donationPage.expectVisibleText("Paused");
  await donationPage.tapButtons("Try again");
  assert.equal(await donationPage.getCurrentWord(), thirdWord);
  await donationPage.touchPath(await donationPage.generateSwipePath("zaz"));
  await donationPage.tapButtons("Keep it");
  const [fourthWord = ""] = await donationPage.swipeWords(1);

  await donationPage.reload();
  await donationPage.tapButtons("Review");
  assert.deepEqual(await listReviewedWords(donationPage), [firstWord, thirdWord, fourthWord]);
  await donationPage.tapButtons(`Remove “${fourthWord}”`, `Redo “${firstWord}”`);
  assert.deepEqual(await donationPage.swipeWords(1), [firstWord]);
  await donationPage.tapButtons("Send (2)", "I have kept it");
  await donationPage.expectVisibleText("Sent: 2");
  const { rows } = await collector.exportCorpus();
  assert.deepEqual(Object.fromEntries(rows.map(({ word, distance }) => [word, distance > 100])), {
    [firstWord]: false,
    [thirdWord]: true,
  });
});

test("a change of keyboard bounds, pointer type or orientation starts a new session", async (t) => {
  const collector = await Collector.start(t, ["people bring their yellow window"]);
  const donationPage = await DonationPage.open(t, browser, collector.url);
  const { page } = donationPage;
  await donationPage.startCapture();
  await donationPage.swipeWords(2);
  await donationPage.tapButtons("Settings");
  await page.getByLabel("Board width").fill("70");
  await page.getByRole("radio", { name: "Right" }).check();
  await donationPage.tapButtons("Start swiping");
  await donationPage.swipeWords(1);
  for (const [i, { x, y }] of (
    await donationPage.generateSwipePath(await donationPage.getCurrentWord())
  ).entries()) {
    if (i % 4 === 0) await page.mouse.move(x, y);
    if (i === 0) await page.mouse.down();
  }
  await page.mouse.up();
  await page.setViewportSize({ width: 780, height: 390 });
  await donationPage.swipeWords(1);
  await donationPage.submitFirstBatch();
  await donationPage.expectVisibleText("Sent: 5");

  const lines = (await donationPage.downloadFile("Download my data")).trim().split("\n");
  const setups = lines.flatMap((line) => JSON.parse(line).setup ?? []);
  assert.deepEqual(
    setups.map(({ swipes, pointer, board }) => `${swipes} ${pointer} ${board.position}`).sort(),
    ["1 mouse right", "1 touch right", "1 touch right", "2 touch full"],
  );
  // Sessions that are uploaded together can arrive in any order.
  const firstSetup = setups.find(({ swipes }) => swipes === 2);
  const mouseSetup = setups.find(({ pointer }) => pointer === "mouse");
  assert.deepEqual([firstSetup.board.width, mouseSetup.board.width], [380, 270]);
  assert.deepEqual([firstSetup.screen, firstSetup.sampling_hz], ["phone", 60]);
});

test("the quota ends a donation, and a study that reached its goal accepts no new donor", async (t) => {
  const collector = await Collector.start(t, ["people bring flowers"], { quota: 2, goal: 2 });
  const donationPage = await DonationPage.open(t, browser, collector.url);
  await donationPage.startCapture();
  await donationPage.expectVisibleText("Swipes: 0 of 2");
  await donationPage.swipeWords(2);
  await donationPage.tapButtons("Send (2)", "I have kept it");
  await donationPage.expectVisibleText("Sent: 2");
  await donationPage.expectVisibleText(english.home_quota);

  await donationPage.tapButtons("Next participant", "Clear this device");
  await donationPage.expectVisibleText(english.next_done);
  await donationPage.reload();
  await donationPage.expectVisibleText(english.home_closed);
  assert.equal(await donationPage.page.getByRole("checkbox").count(), 0);
});

test("prompt selection prefers items with low coverage", async (t) => {
  const collector = await Collector.start(t, ["people", "bring", "yellow", "window", "again"]);
  const counts = { 0: 9, 1: 9, 2: 9, 4: 9 };
  const donationPage = await DonationPage.open(t, browser, collector.url, (context) =>
    context.route("**/api/coverage/*", (route) => route.fulfill({ json: { counts } })),
  );
  await donationPage.startCapture();
  assert.equal(await donationPage.getCurrentWord(), "window");
});

test("a full batch opens the review, and its last swipe can still be undone", async (t) => {
  const collector = await Collector.start(t, ["a I a I a I a"]);
  const donationPage = await DonationPage.open(t, browser, collector.url);
  await donationPage.startCapture();
  await donationPage.swipeWords(21);
  await donationPage.getButton("Send (21)").waitFor();
  await donationPage.tapButtons("Swipe more", "Undo");
  await donationPage.expectVisibleText("Swipes: 20");
});
