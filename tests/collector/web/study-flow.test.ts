// A study of layouts: the trial's log, the donation task, and hosts without a server.
import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import english from "../../../collector/data/texts/en.json" with { type: "json" };
import type { Upload } from "../../../collector/web/protocol.ts";
import { launchChromium } from "../../support/chromium.ts";
import { Collector, runCli } from "../../support/collector.ts";
import { DonationPage } from "../../support/donation-page.ts";
import { serveStaticStudy } from "../../support/static-study.ts";
import {
  computeDurationMs,
  StudyParticipant,
  scriptSwipes,
} from "../../support/study-participant.ts";
import { createRandomLayout } from "../../support/swipes.ts";

const browser = await launchChromium();
after(() => browser.close());

const prompts = ["people bring", "yellow window", "little garden", "simple things"];
const pace = { inputMs: 700, gapMs: 400 };
const donationDesign = {
  conditions: [
    { name: "Usual", layout: "qwerty", board_width: 300, board_height: 180 },
    { name: "Shuffled", layout: createRandomLayout(5) },
  ],
  practice: 0,
  blocks: 1,
  phrases: 1,
};

/** Completes a block of one phrase. Returns its condition's name and its expected speed. */
async function completeBlock(participant: StudyParticipant): Promise<[string, number]> {
  const conditionName = await participant.startBlock();
  const words = await participant.getPhraseWords();
  await participant.performInputs(scriptSwipes(words), pace);
  await participant.donationPage.tapButtons("Next");
  const minutes = computeDurationMs(words.length, pace) / 60_000;
  return [conditionName, (words.join(" ").length - 1) / 5 / minutes];
}

test("a transcription logs swipes, candidates and corrections, on the condition's board", async (t) => {
  const collector = await Collector.start(t, prompts, { ...donationDesign, task: "transcription" });
  const donationPage = await DonationPage.open(t, browser, collector.url);
  const { page } = donationPage;
  const participant = new StudyParticipant(donationPage);
  await donationPage.expectVisibleText(english.transcription_consent_kept);
  assert.ok(await page.evaluate(() => !customElements.get("swipe-keyboard")));
  await page.context().route(/\.onnx/, (route) => route.abort());
  await participant.enroll();
  await page.getByText(english.study_keyboard_failed).waitFor({ timeout: 60_000 });
  assert.equal(await donationPage.getButton("Start").count(), 0);
  await page.context().unrouteAll();
  await donationPage.tapButtons("Try again", "Continue the study");
  await participant.startBlock();
  await participant.performInputs(scriptSwipes(["window"]), pace);
  await donationPage.tapButtons("Take a break", "Continue the study");

  await page.getByText(english.setup_questions).tap();
  await page.getByLabel(english.question_familiarity).selectOption("usual");
  await donationPage.expectAccessible();
  assert.equal(await participant.startBlock(), "Usual");
  assert.ok(await donationPage.getButton("Next").isDisabled());

  await page.keyboard.type("typed on a hardware keyboard");
  await participant.performInputs(scriptSwipes(["people"]), pace);
  const suggestions = page.locator('[part~="suggestion"]');
  const alternative = await suggestions.nth(1).innerText();
  await suggestions.nth(1).tap();
  await participant.expectText(alternative);
  await participant.performInputs([{ isBackspace: true, expectedText: "" }], pace);
  await page.locator('[data-letter="w"]').tap();
  await participant.expectText("w");
  await donationPage.expectAccessible();
  const request = page.waitForRequest("**/api/swipes");
  await page.locator('[data-action="enter"]').tap();

  const { session, trials = [] }: Upload = (await request).postDataJSON();
  assert.equal(trials[0]?.restarts, 1);
  const events = trials[0]?.events ?? [];
  assert.deepEqual(
    events.slice(0, 4).map(({ type, text }) => [type, text]),
    [
      ["swipe", "people"],
      ["suggestion", alternative],
      ["delete", ""],
      ["tap", "w"],
    ],
  );
  assert.deepEqual(events[0]?.candidates?.slice(0, 2), ["people", alternative]);
  assert.ok(
    events[3]?.candidates?.some((word) => word.length > 1),
    "completions are logged",
  );
  assert.deepEqual([session.board.width, session.board.height], [300, 180]);
  assert.deepEqual(session.answers, { familiarity: "usual" });
  await donationPage.expectVisibleText("Phrases: 1 of 2");
  await donationPage.waitForStoredSwipes(0);
  assert.equal(await collector.countSwipes(), 1);
  assert.equal(await page.evaluate(() => localStorage.length), 0, "nothing is learned");
  await donationPage.expectAccessible();
});

test("a participant who starts offline keeps the device's order, and no decoder loads", async (t) => {
  const collector = await Collector.start(t, prompts, donationDesign);
  const donationPage = await DonationPage.open(t, browser, collector.url);
  const { page } = donationPage;
  await page.goto(`${collector.url}donate/?order=2`);
  await page.context().route("**/api/**", (route) => route.abort());
  const participant = new StudyParticipant(donationPage);
  const receipt = await participant.enroll();
  assert.equal((await completeBlock(participant))[0], "Shuffled");
  await donationPage.expectVisibleText("Waiting on this device: 2");

  await page.context().unrouteAll();
  await donationPage.tapButtons("Continue the study");
  assert.equal(await participant.startBlock(), "Usual");
  const words = await participant.getPhraseWords();
  await participant.performInputs(scriptSwipes(words), pace);
  await donationPage.tapButtons("Undo");
  assert.equal(await donationPage.getCurrentWord(), words[1]);
  await donationPage.expectAccessible();
  await donationPage.swipeWords(1);
  await donationPage.tapButtons("Next");
  await donationPage.expectVisibleText(english.study_finished);
  await donationPage.waitForStoredSwipes(0);

  const headers = { Authorization: `Bearer ${receipt.replaceAll("-", "")}` };
  const assignment = await (await fetch(`${collector.url}api/participant`, { headers })).json();
  assert.deepEqual([assignment.order, assignment.completed.length], [1, 2]);
  assert.equal(await collector.countSwipes(), 4);
  assert.deepEqual(
    donationPage.requestUrls.filter((url) => /lexicon|\.onnx|ort-wasm/.test(url)),
    [],
  );

  await fetch(`${collector.url}api/donation`, { method: "DELETE", headers });
  await donationPage.reload();
  await donationPage.expectVisibleText(english.error_withdrawn);
});

test("on a static host, the study states its limits, and its file gives results", async (t) => {
  const collector = await Collector.create(t);
  await collector.writeStudy(prompts, donationDesign);
  await runCli("corpus", "study", "--study", collector.studyFile, "--out", collector.directory);
  const site = await serveStaticStudy(t, collector.directory);
  const donationPage = await DonationPage.open(t, browser, site.url);
  const participant = new StudyParticipant(donationPage);
  await participant.enroll();
  const firstResult = await completeBlock(participant);
  await donationPage.reload();
  await donationPage.expectVisibleText(english.study_static);
  await donationPage.tapButtons("Continue the study");
  const expectedSpeeds = new Map([firstResult, await completeBlock(participant)]);
  const file = join(collector.directory, "donation.json");
  await writeFile(file, await donationPage.downloadFile("Save the file"));
  assert.ok(site.requests.every((path) => !path.includes("/api/")));

  await runCli("corpus", "import", "--data", collector.dataDirectory, file);
  const [header = [], ...rows] = (
    await runCli("corpus", "results", "--data", collector.dataDirectory)
  )
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  assert.equal(rows.length, 2);
  for (const row of rows) {
    const expectedSpeed = expectedSpeeds.get(row[header.indexOf("condition")] ?? "") ?? 0;
    const speed = Number(row[header.indexOf("words_per_minute")]);
    assert.ok(Math.abs(speed / expectedSpeed - 1) < 0.002, `${speed}, expected ${expectedSpeed}`);
  }
});
