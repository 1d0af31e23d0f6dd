import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium } from "../../support/chromium.ts";
import { Collector } from "../../support/collector.ts";
import { DonationPage } from "../../support/donation-page.ts";
import { pickFile } from "../../support/site-page.ts";
import { dropFile, gboardExport, georgianText } from "../../support/word-lists.ts";

const browser = await launchChromium();
after(() => browser.close());

const addButtonName = "Use your own words or text";

test("a donor's own words", async (t) => {
  const collector = await Collector.start(t, [], { prompts: undefined, donor_words: true });
  const donationPage = await DonationPage.open(t, browser, collector.url);
  const { page } = donationPage;
  const languageMenu = page.getByLabel("Language", { exact: true });
  const waitForList = (title: string) =>
    languageMenu.locator(":checked", { hasText: title }).waitFor({ state: "attached" });
  const uploadBodies: string[] = [];
  page.on("request", (request) => uploadBodies.push(request.postData() ?? ""));
  await donationPage.agree();

  await t.test("from a text in another script are prompted, uploaded and exported", async () => {
    await dropFile(page, "My diary.txt", georgianText);
    await waitForList("My diary");
    await page.getByText("are published with your swipes").waitFor();
    await page.getByLabel("Its language code").fill("ka");
    await donationPage.expectAccessible();
    await donationPage.startSwiping();
    const words = await donationPage.swipeWords(3);
    await donationPage.submitFirstBatch();
    await donationPage.expectVisibleText("Sent: 3");
    const { rows } = await collector.exportCorpus();
    assert.deepEqual(
      rows.map((row) => [row.word, Reflect.get(row, "language")]),
      words.map((word) => [word, "ka"]),
    );
    assert.ok(words.every((word) => georgianText.includes(word)));
    assert.doesNotMatch(uploadBodies.join(), /diary/);
  });

  await t.test("are available on the typing page", async () => {
    const typingTab = await page.context().newPage();
    await typingTab.goto(collector.url);
    await typingTab
      .locator("#language option", { hasText: "My diary" })
      .waitFor({ state: "attached" });
    await typingTab.close();
  });

  await t.test("from a Gboard export are prompted without its addresses and phrases", async () => {
    await donationPage.tapButtons("Keep swiping");
    await donationPage.getCurrentWord(); // The home screen has a Settings button too.
    await donationPage.tapButtons("Settings");
    await pickFile(page, addButtonName, "dictionary.txt", `${gboardExport}\tΩmega\ten\n`);
    await waitForList("dictionary");
    // One word is a large fraction of this list, so a layout with a key for Ω has been selected.
    const layoutMenu = page.getByLabel("Layout", { exact: true });
    await layoutMenu
      .locator(":checked", { hasText: "dictionary letters" })
      .waitFor({ state: "attached" });
    await layoutMenu.selectOption({ label: "QWERTY" });
    await page.getByText("cannot be swiped on this layout: 1, such as Ωmega").waitFor();
    await donationPage.startSwiping();
    assert.deepEqual(await donationPage.swipeWords(2), ["Quorbix", "Quorbix"]);
  });
});

test("a study with its own prompts does not offer a donor's words", async (t) => {
  const collector = await Collector.start(t, ["hello world"]);
  const donationPage = await DonationPage.open(t, browser, collector.url);
  await donationPage.agree();
  await donationPage.getButton("Start swiping").waitFor();
  assert.equal(await donationPage.getButton(addButtonName).count(), 0);
});
