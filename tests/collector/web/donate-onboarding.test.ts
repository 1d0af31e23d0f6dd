// The consent's summary, the practice word, the donor's figures, and arrival from the studio.
import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import english from "../../../collector/data/texts/en.json" with { type: "json" };
import { createLinkFragment } from "../../../web/site/common/layouts/layout-link.ts";
import { launchChromium } from "../../support/chromium.ts";
import { Collector, runCli } from "../../support/collector.ts";
import { DonationPage } from "../../support/donation-page.ts";
import { StudioPage } from "../../support/studio-page.ts";
import {
  computeDurationMs,
  StudyParticipant,
  scriptSwipes,
} from "../../support/study-participant.ts";
import { createRandomLayout } from "../../support/swipes.ts";

const browser = await launchChromium();
after(() => browser.close());

const prompts = ["people bring their yellow window"];
const smallPhoneViewport = { width: 320, height: 568 };

test("on a small phone, the summary and the agreement need no scrolling", async (t) => {
  const collector = await Collector.create(t);
  await collector.startServer();
  const donationPage = await DonationPage.open(t, browser, collector.url);
  const { page } = donationPage;
  await page.setViewportSize(smallPhoneViewport);
  const getBottom = (selector: string) =>
    page.locator(selector).evaluate((element) => element.getBoundingClientRect().bottom);
  const expectWholeSummary = async (timeText: string) => {
    await donationPage.expectVisibleText(timeText);
    const formBox = await page.locator(".agreement").boundingBox();
    assert.ok(formBox && (await getBottom(".consent-summary")) <= formBox.y);
    assert.ok((await getBottom(".agreement")) <= smallPhoneViewport.height);
  };
  const restartStudy = async (fields: object) => {
    await collector.writeStudy(prompts, fields);
    await collector.startServer();
    await page.reload();
  };
  await expectWholeSummary("About 2 minutes, or as long as you like.");

  await restartStudy({ quota: 200 });
  await expectWholeSummary("About 11 minutes.");
  assert.equal(await page.getByText(english.study_consent_linked).count(), 0);

  const conditions = [{ layout: "qwerty" }, { layout: "dvorak" }];
  await restartStudy({ task: "transcription", conditions });
  await expectWholeSummary("About 8 minutes.");
  await donationPage.tapButtons("Full terms");
  for (const key of ["consent_kept", "study_consent_details", "consent_recall"] as const)
    await page.getByRole("dialog").getByText(english[key]).waitFor();
  await donationPage.expectAccessible();

  await restartStudy({ operator: "A very long name ".repeat(11) });
  assert.ok((await getBottom(".agreement")) <= smallPhoneViewport.height);
});

test("a translation without the summary shows its full terms", async (t) => {
  const collector = await Collector.create(t);
  const texts = { lang: "de", consent_kept: "Gespeichert wird der Weg jeder Wischgeste." };
  await writeFile(join(collector.directory, "de.json"), JSON.stringify(texts));
  await collector.writeStudy(prompts, { texts: "de.json" });
  await collector.startServer();
  const donationPage = await DonationPage.open(t, browser, collector.url);
  await donationPage.expectVisibleText(texts.consent_kept);
  assert.equal(await donationPage.page.locator(".consent-summary").count(), 0);
});

test("each layout starts with one practice word, and ends with the donor's figures", async (t) => {
  const collector = await Collector.start(t, prompts, { layouts: ["qwerty", "colemak"] });
  const donationPage = await DonationPage.open(t, browser, collector.url);
  const { page } = donationPage;
  await donationPage.agree();
  await donationPage.tapButtons("Start swiping");
  await donationPage.expectVisibleText(english.practice_swipe);
  await donationPage.expectAccessible();
  await donationPage.touchPath(await donationPage.generateSwipePath("zaz"));
  await donationPage.expectVisibleText(english.practice_again);
  await donationPage.completePractice();
  await donationPage.expectVisibleText("Swipes: 0");

  const pace = { inputMs: 600, gapMs: 800 };
  await new StudyParticipant(donationPage).performInputs(scriptSwipes(["people", "bring"]), pace);
  await donationPage.tapButtons("Settings");
  await page.getByLabel("Layout", { exact: true }).selectOption({ label: "Colemak" });
  await donationPage.tapButtons("Start swiping", "Skip practice");
  await donationPage.touchPath(await donationPage.generateSwipePath("zaz"));
  await donationPage.tapButtons("Keep it");
  await donationPage.submitFirstBatch();
  await donationPage.expectVisibleText("Sent: 3");

  const readFigures = async (name: string) => {
    const row = page.getByRole("row", { name });
    await row.waitFor();
    return row.getByRole("cell").allInnerTexts();
  };
  const expectedSpeed = ("people bring".length - 1) / 5 / (computeDurationMs(2, pace) / 60_000);
  assert.equal((await readFigures("Colemak")).at(-1), "0%");
  await donationPage.reload();
  assert.deepEqual(await readFigures("QWERTY"), ["2", expectedSpeed.toFixed(0), "100%"]);
  await donationPage.tapButtons("Keep swiping");
  await donationPage.expectVisibleText("Recording");
});

test("the studio opens the donation page on its layout, and writes a study of it", async (t) => {
  const collector = await Collector.start(t, prompts);
  const title = 'Mine: "#1" \\ é';
  const link = await createLinkFragment({ ...createRandomLayout(9), title, language: "en" });
  const studio = await StudioPage.open(t, browser, `${collector.url}studio/${link}`);
  const { page } = studio;
  await studio.expectNotification(/came by link/);
  await page.getByRole("tab", { name: "Score" }).click();
  const saveStudyFile = async () => {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      studio.clickButton("Download a study file"),
    ]);
    await download.saveAs(collector.studyFile);
  };
  await saveStudyFile();
  await assert.rejects(
    runCli("corpus", "study", "--study", collector.studyFile, "--out", collector.directory),
    /"operator"/,
  );
  await page.getByLabel("Study operator").fill("The Layout Lab");
  await page.getByLabel("Study contact").fill("lab@example.org");
  await saveStudyFile();
  await studio.clickButton("Collect swipes on this layout");
  await page.getByRole("checkbox", { name: /I agree/ }).check();
  await studio.clickButton("Agree and continue");
  await page.locator("#setup_layout :checked", { hasText: title }).waitFor({ state: "attached" });
  assert.equal(page.url(), `${collector.url}donate/`);

  await collector.startServer();
  const { design, layouts } = await (await fetch(`${collector.url}donate/study.json`)).json();
  assert.deepEqual(
    design.conditions.map(({ name }: { name: string }) => name),
    ["QWERTY", title],
  );
  const listLetters = (keys: { letter: string }[]) => keys.map(({ letter }) => letter);
  assert.deepEqual(listLetters(layouts[1].keys), listLetters(createRandomLayout(9).keys));
});

test("a layout link works on another device, unless it is damaged or not allowed", async (t) => {
  const collector = await Collector.start(t, prompts);
  const link = await createLinkFragment({ ...createRandomLayout(9), title: "Linked" });
  const donationPage = await DonationPage.open(t, browser, collector.url);
  const { page } = donationPage;
  await page.goto(`${collector.url}donate/${link.slice(0, -20)}`);
  await donationPage.expectVisibleText(english.setup_bad_link);
  await page.goto(`${collector.url}donate/?again${link}`);
  await donationPage.agree();
  await page
    .locator("#setup_layout :checked", { hasText: "Linked" })
    .waitFor({ state: "attached" });

  await collector.writeStudy(prompts, { layouts: ["qwerty"] });
  await collector.startServer();
  await page.goto(`${collector.url}donate/${link}`);
  await donationPage.agree();
  await donationPage.expectVisibleText(/^This study does not collect swipes on “Linked”/);
});
