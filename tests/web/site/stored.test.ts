// Data that earlier releases stored in a browser must still open. The samples never change.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import english from "../../../collector/data/texts/en.json" with { type: "json" };
import { parseReceipt } from "../../../collector/web/receipt.ts";
import { launchChromium } from "../../support/chromium.ts";
import { Collector } from "../../support/collector.ts";
import { DonationPage } from "../../support/donation-page.ts";
import { serveDirectory } from "../../support/site.ts";
import {
  clickButton,
  expectSwipe,
  getControl,
  openSite,
  pickFile,
} from "../../support/site-page.ts";
import { putInStorage, readSampleText, readStorageSample } from "../../support/stored.ts";

const [browser, site] = await Promise.all([launchChromium(), serveDirectory("build/site")]);
after(() => Promise.all([browser.close(), site.close()]));

test("the typing page and the studio open", async (t) => {
  const keyboardPage = await openSite(t, browser, site.url);
  const { page } = keyboardPage;
  const getSelectedOption = (name: string) => getControl(page, name).locator(":checked");

  async function loadSamples(...samples: string[]): Promise<void> {
    await page.goto(`${site.url}notices.txt`);
    await page.evaluate("localStorage.clear(); sessionStorage.clear()");
    for (const name of samples) await putInStorage(page, readStorageSample(name));
    await page.goto(site.url);
  }

  /** The settings dialog must be open. */
  async function expectSampleUserData(): Promise<void> {
    await page.getByRole("button", { name: "Forget zorblat" }).waitFor();
    assert.equal(await getControl(page, "Theme").inputValue(), "dark");
    assert.equal(await getControl(page, "Hands").inputValue(), "left");
    await page.goto(`${site.url}studio/`);
    await page.getByRole("tab", { name: "Test" }).click();
    assert.equal(await getSelectedOption("Layout").textContent(), "Sevens");
    assert.equal(await page.getByLabel("Your results").locator("tbody tr").count(), 1);
  }

  await t.test("a backup", async () => {
    await clickButton(page, "Settings");
    await pickFile(page, "Restore", "backup.json", readSampleText("backup-1.json"));
    await page.getByText("Restored. What was here").waitFor();
    await expectSampleUserData();
  });

  await t.test("a backup that holds a word list", async () => {
    await loadSamples();
    await clickButton(page, "Settings");
    await pickFile(page, "Restore", "backup.json", readSampleText("backup-2.json"));
    await page.getByText("Restored. What was here").waitFor();
    assert.equal(await getSelectedOption("Language").textContent(), "Suomi");
    await clickButton(page, "Done");
    await expectSwipe(keyboardPage, "huomenta");
    await clickButton(page, "Settings");
    await expectSampleUserData();
  });

  await t.test("settings, learned words, layouts, results and word lists", async () => {
    await loadSamples("local-storage-1.json", "browser-files-1.json");
    await getSelectedOption("Language").getByText("Suomi").waitFor({ state: "attached" });
    await expectSwipe(keyboardPage, "huomenta");
    await clickButton(page, "Settings");
    await expectSampleUserData();
  });

  await t.test(
    "a word list whose columns are ambiguous, before and after its migration",
    async () => {
      const sample = readStorageSample("browser-files-1.json");
      Object.assign(sample.database?.tables.bytes?.records ?? {}, {
        "list-Suomi": { utf8: "90,kiitos,0.6\n50,huomenta,0.4\n" },
      });
      await loadSamples("local-storage-1.json");
      await putInStorage(page, sample);
      for (let visitCount = 0; visitCount < 2; visitCount++) {
        await page.reload();
        await getSelectedOption("Language").getByText("Suomi").waitFor({ state: "attached" });
        await keyboardPage.textArea.fill("");
        await expectSwipe(keyboardPage, "huomenta");
      }
    },
  );

  await t.test("a word list of version 2", async () => {
    await loadSamples("local-storage-1.json", "browser-files-2.json");
    await getSelectedOption("Language").getByText("Suomi").waitFor({ state: "attached" });
    await expectSwipe(keyboardPage, "huomenta");
  });

  await t.test("a language and extra words of version 3", async () => {
    await loadSamples("local-storage-1.json", "browser-files-3.json");
    await getSelectedOption("Language").getByText("Suomi").waitFor({ state: "attached" });
    await expectSwipe(keyboardPage, "huomenta");
    await expectSwipe(keyboardPage, "quorbix");
  });

  await t.test("the tab's text and review secret", async () => {
    await loadSamples("session-storage-1.json");
    await keyboardPage.expectText('A draft, {"in": "two lines"}\nof text');
    await page.route("**/study.json", (route) => route.fulfill({ json: { collects: true } }));
    const reviewRequest = page.waitForRequest(/api\/review/);
    await page.goto(`${site.url}donate/review/`);
    assert.equal((await reviewRequest).headers().authorization, "Bearer not-a-real-secret");
  });
});

test("the donation page opens a stored donation, and skips a corrupt record", async (t) => {
  const collector = await Collector.start(t, ["other words"]);
  const donationPage = await DonationPage.open(t, browser, collector.url);
  const { page } = donationPage;
  const sample = readStorageSample("browser-donation-1.json");
  Object.assign(sample.database?.tables.records?.records ?? {}, { "held/x": { stage: "draft" } });
  await putInStorage(page, sample);
  // This server never issued the sample's prompts, so it would reject their swipes.
  const uploads = "**/api/swipes";
  await page.route(uploads, (route) => route.abort());
  const [upload] = await Promise.all([page.waitForRequest(uploads), page.reload()]);

  const receipt = parseReceipt(readSampleText("receipt-1.txt"));
  assert.equal(upload.headers().authorization, `Bearer ${receipt}`);
  assert.equal(upload.postDataJSON().swipes[0].word_idx, 1);
  await donationPage.expectVisibleText(english.storage_damaged);
  await donationPage.tapButtons("Your donation");
  for (const line of ["Sent: 1", "Waiting on this device: 1", "To review: 1"])
    await donationPage.expectVisibleText(line);
  await donationPage.tapButtons("Review");
  await donationPage.expectVisibleText("you");
});

test("the donation page opens a stored study of layouts, and the figures of a layout", async (t) => {
  const collector = await Collector.start(t, ["other words"]);
  const donationPage = await DonationPage.open(t, browser, collector.url);
  const { page } = donationPage;
  await putInStorage(page, readStorageSample("browser-donation-2.json"));
  // Without a server, the page uses the sample's copy of the study.
  await page.context().route(/\/api\/|study\.json/, (route) => route.abort());
  const [upload] = await Promise.all([page.waitForRequest("**/api/swipes"), page.reload()]);
  const { session, trials } = upload.postDataJSON();
  assert.deepEqual(session.study, { condition: 0, order: 0 });
  assert.equal(trials[0].events[0].text, "you");
  await donationPage.expectVisibleText("Phrases: 1 of 2");
  const readFigures = () => page.getByRole("cell").allInnerTexts();
  assert.deepEqual(await readFigures(), ["40", "0%", "50%"]);
  assert.equal(await page.getByText(english.storage_damaged).count(), 0);

  await page.context().unrouteAll();
  await page.context().route("**/api/**", (route) => route.abort());
  await page.reload();
  await donationPage.tapButtons("Your donation");
  assert.deepEqual(await readFigures(), ["2", "73", "100%"]);
});
