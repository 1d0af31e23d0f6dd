// A transcription study of two layouts, from its study file to its results.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import english from "../../../collector/data/texts/en.json" with { type: "json" };
import { launchChromium } from "../../support/chromium.ts";
import { Collector, runCli } from "../../support/collector.ts";
import { DonationPage } from "../../support/donation-page.ts";
import {
  computeDurationMs,
  type Pace,
  type ScriptedInput,
  StudyParticipant,
  scriptSwipes,
} from "../../support/study-participant.ts";

const browser = await launchChromium();
after(() => browser.close());

const prompts = [
  "Beautiful yellow flowers.",
  "People bring umbrellas.",
  "Children enjoy chocolate.",
  "Important family problems.",
  "Another difficult question.",
  "Something always happens.",
];
const conditionNames = ["QWERTY", "Colemak"];
const design = {
  task: "transcription",
  conditions: conditionNames.map((name) => ({ name, layout: name.toLowerCase() })),
  practice: 1,
  blocks: 2,
  phrases: 1,
};
const wrongWord = "government";

const metricNames = ["words_per_minute", "corrected_error_rate", "uncorrected_error_rate"] as const;
type Metrics = Record<(typeof metricNames)[number], number>;
type ErrorKind = "none" | "corrected" | "uncorrected";

interface ExpectedRow extends Metrics {
  participantIndex: number;
  condition: string;
  block: number;
}

/** The inputs for a phrase, and their metrics by the standard definitions. */
function scriptPhrase(words: string[], errorKind: ErrorKind, pace: Pace) {
  const [firstWord = "", ...otherWords] = words;
  const presented = words.join(" ");
  const inputsByErrorKind: Record<ErrorKind, ScriptedInput[]> = {
    none: scriptSwipes(words),
    corrected: [
      ...scriptSwipes([firstWord, wrongWord]),
      { isBackspace: true, expectedText: `${firstWord} ` },
      ...scriptSwipes(otherWords, [firstWord]),
    ],
    uncorrected: scriptSwipes(words.slice(0, -1)),
  };
  const inputs = inputsByErrorKind[errorKind];
  // The transcribed text is always a prefix of the presented one, so all of it is correct.
  const correctCount = inputs.at(-1)?.expectedText.length ?? 0;
  const notFixedCount = presented.length - correctCount;
  const fixedCount = errorKind === "corrected" ? wrongWord.length : 0;
  const totalCount = correctCount + notFixedCount + fixedCount;
  const minutes = computeDurationMs(inputs.length, pace) / 60_000;
  const metrics: Metrics = {
    words_per_minute: (correctCount - 1) / 5 / minutes,
    corrected_error_rate: fixedCount / totalCount,
    uncorrected_error_rate: notFixedCount / totalCount,
  };
  return { inputs, metrics };
}

function parseCsv(text: string): Record<string, string>[] {
  const [header = [], ...rows] = text
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((cells) => Object.fromEntries(cells.map((cell, i) => [header[i], cell])));
}

const computeMean = (values: number[]) => values.reduce((a, b) => a + b) / values.length;

/** The browser rounds each touch's time, which changes a speed by less than 0.2%. */
function assertMetrics(actual: Record<string, string> | undefined, expectedRows: ExpectedRow[]) {
  for (const name of metricNames) {
    const expected = computeMean(expectedRows.map((row) => row[name]));
    const tolerance = name === "words_per_minute" ? 0.002 * expected : 1e-5;
    assert.ok(
      Math.abs(Number.parseFloat(actual?.[name] ?? "") - expected) <= tolerance,
      `${name}: expected ${expected} in ${JSON.stringify(actual)}`,
    );
  }
}

test("four scripted participants give the results that their times and texts imply", async (t) => {
  const collector = await Collector.start(t, prompts, design);
  const expectedRows: ExpectedRow[] = [];
  const receipts: string[] = [];
  const conditionOrders: string[][] = [];
  const selectRows = (filter: Partial<ExpectedRow>) =>
    expectedRows.filter((row) =>
      Object.entries(filter).every(([name, value]) => Reflect.get(row, name) === value),
    );
  const computeSpeed = (filter: Partial<ExpectedRow>) =>
    computeMean(selectRows(filter).map((row) => row.words_per_minute));
  const openDevice = async () =>
    new StudyParticipant(await DonationPage.open(t, browser, collector.url));

  async function enroll(): Promise<StudyParticipant> {
    const participant = await openDevice();
    await participant.donationPage.expectVisibleText(english.study_consent_linked);
    receipts.push(await participant.enroll());
    conditionOrders.push([]);
    return participant;
  }

  /** Completes blocks of the latest participant's current condition. Block 0 is the practice. */
  async function completeBlocks(participant: StudyParticipant, blocks = [0, 1, 2]) {
    const participantIndex = receipts.length - 1;
    for (const block of blocks) {
      const condition = await participant.startBlock();
      if (block === 0) conditionOrders.at(-1)?.push(condition);
      const conditionIndex = conditionNames.indexOf(condition);
      const gapMs = 900 + (500 + 100 * participantIndex) * conditionIndex - 250 * block;
      const pace = { inputMs: 900 + 50 * participantIndex, gapMs };
      const errorKinds = ["none", "corrected", "uncorrected"] as const;
      const errorKind = errorKinds[(participantIndex + conditionIndex + block) % 3] ?? "none";
      const { inputs, metrics } = scriptPhrase(await participant.getPhraseWords(), errorKind, pace);
      await participant.performInputs(inputs, pace);
      await participant.donationPage.tapButtons("Next");
      if (block > 0) expectedRows.push({ participantIndex, condition, block, ...metrics });
    }
  }

  async function waitForUploads({ donationPage }: StudyParticipant) {
    await donationPage.page.locator("body[data-screen=home]").waitFor();
    await donationPage.waitForStoredSwipes(0);
  }

  /** Checks the participant's own figures at the end of the study. */
  async function expectOwnFigures(participant: StudyParticipant) {
    const { donationPage } = participant;
    await donationPage.expectVisibleText(english.study_finished);
    await waitForUploads(participant);
    for (const condition of conditionNames) {
      const row = donationPage.page.getByRole("row", { name: condition });
      await row.filter({ hasNotText: "–" }).waitFor();
      const speed = Number(await row.getByRole("cell").first().innerText());
      const expectedSpeed = computeSpeed({ participantIndex: receipts.length - 1, condition });
      assert.ok(Math.abs(speed - expectedSpeed) < 0.6, `${speed}, expected ${expectedSpeed}`);
    }
  }

  await t.test("the first reloads in the middle of a phrase, and repeats only that", async () => {
    const participant = await enroll();
    await completeBlocks(participant, [0, 1]);
    await participant.startBlock();
    const words = await participant.getPhraseWords();
    await participant.performInputs(scriptSwipes(words.slice(0, 1)), { inputMs: 900, gapMs: 0 });
    await participant.donationPage.reload();
    await participant.donationPage.expectVisibleText("Phrases: 2 of 6");
    await participant.donationPage.tapButtons("Continue the study");
    await completeBlocks(participant, [2]);
    await participant.donationPage.tapButtons("Continue the study");
    await completeBlocks(participant);
    await expectOwnFigures(participant);
    await participant.donationPage.page.close();
  });

  await t.test("the second continues on another device", async () => {
    const firstDevice = await enroll();
    await completeBlocks(firstDevice);
    await waitForUploads(firstDevice);
    await firstDevice.donationPage.page.close();
    const secondDevice = await openDevice();
    await secondDevice.donationPage.enterReceipt(receipts.at(-1) ?? "");
    await secondDevice.donationPage.expectVisibleText("Phrases: 3 of 6");
    await secondDevice.donationPage.tapButtons("Continue the study");
    await secondDevice.donationPage.agree();
    await completeBlocks(secondDevice);
    await expectOwnFigures(secondDevice);
    await secondDevice.donationPage.page.close();
  });

  await t.test("the third goes offline, reloads, and uploads at the end", async () => {
    const participant = await enroll();
    const { donationPage } = participant;
    await completeBlocks(participant);
    await waitForUploads(participant);
    await donationPage.page.locator("html[data-offline]").waitFor({ timeout: 60_000 });
    await collector.stopServer();
    await donationPage.page.context().setOffline(true);
    await donationPage.reload();
    await donationPage.tapButtons("Continue the study");
    await completeBlocks(participant);
    await donationPage.expectVisibleText("Waiting on this device: 3");
    await collector.startServer();
    await donationPage.page.context().setOffline(false);
    // The emulation does not reliably fire this in a page that was loaded offline.
    await donationPage.page.evaluate(() => dispatchEvent(new Event("online")));
    await expectOwnFigures(participant);
    await donationPage.page.close();
  });

  const lastParticipant = await enroll();
  await completeBlocks(lastParticipant);
  await lastParticipant.donationPage.tapButtons("Continue the study");
  await completeBlocks(lastParticipant);
  await expectOwnFigures(lastParticipant);

  const participantCodes: string[] = [];
  for (const receipt of receipts) {
    const headers = { Authorization: `Bearer ${receipt.replaceAll("-", "")}` };
    const response = await fetch(`${collector.url}api/participant`, { headers });
    participantCodes.push((await response.json()).participant);
  }

  async function assertResults(participantCount: number) {
    const readResults = async (...args: string[]) =>
      parseCsv(await runCli("corpus", "results", "--data", collector.dataDirectory, ...args));
    const [conditionRows, blockRows] = [await readResults(), await readResults("--by", "block")];
    assert.equal(conditionRows.length, 2 * participantCount);
    assert.equal(blockRows.length, 4 * participantCount);
    for (const expectedRow of expectedRows) {
      const { participantIndex, condition, block } = expectedRow;
      const matches = (row: Record<string, string>) =>
        row.participant === participantCodes[participantIndex] && row.condition === condition;
      const blockRow = blockRows.find((row) => matches(row) && row.block === String(block));
      assertMetrics(blockRow, [expectedRow]);
      assertMetrics(conditionRows.find(matches), selectRows({ participantIndex, condition }));
    }
  }

  await t.test("the orders are counterbalanced, and every figure matches the script", async () => {
    assert.deepEqual(conditionOrders.map(String).sort(), [
      ...Array(2).fill("Colemak,QWERTY"),
      ...Array(2).fill("QWERTY,Colemak"),
    ]);
    for (const name of metricNames) assert.ok(expectedRows.some((row) => row[name] > 0));
    await assertResults(4);
  });

  await t.test("the fourth withdraws, which removes their results and swipes", async () => {
    const { donationPage } = lastParticipant;
    const swipeCount = await collector.countSwipes();
    await donationPage.tapButtons("Delete my donation", "Delete everything");
    await donationPage.expectVisibleText(english.delete_done);
    const storedKeys = await donationPage.listRecordKeys();
    assert.deepEqual(
      storedKeys.filter((key) => !key.startsWith("public/")),
      [],
    );
    expectedRows.splice(-selectRows({ participantIndex: 3 }).length);
    await assertResults(3);
    const { rows, files } = await collector.exportCorpus();
    assert.ok(0 < rows.length && rows.length < swipeCount);
    await runCli("corpus", "check", ...files);
  });

  await t.test(
    "the operator's page shows the means, the paired interval and the curves",
    async () => {
      const { donationPage } = lastParticipant;
      const { page } = donationPage;
      await page.goto(await collector.getReviewUrl());
      const readNumbers = async (name: string, selector: string) => {
        const elements = page.getByRole("region", { name }).locator(selector);
        await elements.first().waitFor();
        const text = (await elements.allInnerTexts()).join().replaceAll("−", "-");
        return text.match(/-?\d+\.\d/g)?.map(Number) ?? [];
      };
      const assertClose = (actual: number[], expected: number[]) =>
        assert.ok(
          expected.every((value, i) => Math.abs((actual[i] ?? Number.NaN) - value) < 0.2),
          `${actual}, expected ${expected}`,
        );
      assertClose(
        await readNumbers("Means", "li b"),
        conditionNames.map((condition) => computeSpeed({ condition })),
      );

      const differences = [0, 1, 2].map(
        (participantIndex) =>
          computeSpeed({ participantIndex, condition: "Colemak" }) -
          computeSpeed({ participantIndex, condition: "QWERTY" }),
      );
      const mean = computeMean(differences);
      const variance = (3 / 2) * computeMean(differences.map((value) => (value - mean) ** 2));
      const studentT = 4.303; // 97.5th percentile, with 2 degrees of freedom
      const margin = studentT * Math.sqrt(variance / 3);
      assertClose(await readNumbers("Paired differences", "li"), [
        mean,
        mean - margin,
        mean + margin,
      ]);

      const curves = page.getByRole("img", { name: /^Words a minute by block/ });
      assertClose(
        (await curves.getAttribute("aria-label"))?.match(/\d+\.\d/g)?.map(Number) ?? [],
        conditionNames.flatMap((condition) =>
          [1, 2].map((block) => computeSpeed({ condition, block })),
        ),
      );
      await donationPage.expectAccessible();

      await donationPage.tapButtons("Corrected errors");
      assertClose(
        await readNumbers("Means", "li b"),
        conditionNames.map(
          (condition) =>
            100 * computeMean(selectRows({ condition }).map((row) => row.corrected_error_rate)),
        ),
      );
      assert.equal(
        await donationPage.downloadFile("Download CSV"),
        await runCli("corpus", "results", "--data", collector.dataDirectory),
      );
    },
  );
});
