// Users' own word lists and texts, on the typing page and in the studio.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { zipSync } from "fflate";
import { launchChromium } from "../../support/chromium.ts";
import { serveDirectory } from "../../support/site.ts";
import {
  clickButton,
  expectSwipe,
  expectWords,
  getControl,
  openSite,
  pickFile,
  strictHeaders,
} from "../../support/site-page.ts";
import { desktopDevice, StudioPage } from "../../support/studio-page.ts";
import {
  createAospDictionary,
  dropFile,
  gboardExport,
  georgianText,
  swahiliText,
} from "../../support/word-lists.ts";

const [browser, site] = await Promise.all([
  launchChromium(),
  serveDirectory("build/site", strictHeaders),
]);
after(() => Promise.all([browser.close(), site.close()]));

test("the typing page", async (t) => {
  const keyboardPage = await openSite(t, browser, site.url);
  const { page } = keyboardPage;
  const expectNote = (text: string | RegExp) => page.locator("#notes").getByText(text).waitFor();
  const getLanguage = () => getControl(page, "Language").inputValue();

  await t.test("adds a zipped Gboard export to the language, with its phrases", async () => {
    const archive = zipSync({ "dictionary.txt": Buffer.from(gboardExport) });
    await dropFile(page, "PersonalDictionary.zip", Buffer.from(archive));
    await expectNote("“PersonalDictionary” now adds its words");
    await page.reload();
    await keyboardPage.waitForEngine("neural");
    assert.equal(await getLanguage(), "en");
    await keyboardPage.swipe("hello", "quorbix", "kingscross");
    await expectWords(keyboardPage, "hello quorbix king's cross");
  });

  await t.test("counts and names the words that cannot be swiped", async () => {
    await dropFile(page, "names.txt", "Zorblat\nNew York\nNode.js\nΩmega\n");
    await expectNote(/adds its words.*1 of 4 words cannot be swiped on this layout: Ωmega/);
  });

  await t.test("asks whether an ambiguous file is a list or a text", async () => {
    await dropFile(page, "mixed.txt", "Flumpet\nKing's Lynn\nsee you at the station\nVue.js");
    await page.getByRole("dialog", { name: "A list or a text?" }).waitFor();
    await clickButton(page, "A list");
    await expectNote(/“mixed” now adds.*phrases: 2/);
  });

  await t.test("names a format that it cannot read", async () => {
    await dropFile(page, "sw.dic", "2\nhabari/AB\nasante/C\n");
    await page.locator("#page-problem").getByText("Hunspell").waitFor();
  });

  await t.test("makes an AOSP dictionary a language", async () => {
    await dropFile(page, "main_sw.dict", createAospDictionary("sw", ["habari", "karibu"]));
    await expectNote("“main_sw” is now in the language menu");
    await expectSwipe(keyboardPage, "karibu");
  });

  await t.test("builds a language and a layout from a text in another script", async () => {
    await dropFile(page, "Kartuli text.txt", georgianText);
    await expectNote(/is now in the language menu. Read as running text/);
    await page.reload();
    await page.locator("swipe-keyboard[language*=Kartuli]").waitFor();
    await expectSwipe(keyboardPage, "მეგობარი");
  });

  await t.test("restores each list's role from a backup", async () => {
    await clickButton(page, "Settings");
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      clickButton(page, "Save a backup"),
    ]);
    const other = await openSite(t, browser, site.url);
    await clickButton(other.page, "Settings");
    await pickFile(other.page, "Restore", "backup.json", await readFile(await download.path()));
    await other.page.getByText("Restored. What was here").waitFor();
    assert.equal(await getControl(other.page, "Use of names").inputValue(), "extra");
    assert.equal(await getControl(other.page, "Language").inputValue(), "list-Kartuli text");
  });

  await t.test("shares its lists with the studio, which scores with them", async () => {
    await page.goto(`${site.url}studio/`);
    await page.getByRole("tab", { name: "Score" }).click();
    await page.locator("#error-rate").waitFor();
    assert.equal(await getLanguage(), "list-Kartuli text");
  });
});

test("the studio", async (t) => {
  const studio = await StudioPage.open(t, browser, `${site.url}studio/`, desktopDevice);
  const { page } = studio;

  await t.test("takes a dropped text as its language, and offers it to an open tab", async () => {
    const typingTab = await studio.keyboardPage.openInNewTab();
    await typingTab.page.goto(site.url);
    await dropFile(page, "Kiswahili.txt", swahiliText);
    await page.getByText("“Kiswahili” is now in the language menu").waitFor();
    await studio.clickButton("Done");
    await expectSwipe(studio.keyboardPage, "mwalimu");
    await page.locator("#error-rate").waitFor();
    await typingTab.page
      .locator("#language option", { hasText: "Kiswahili" })
      .waitFor({ state: "attached" });
    await typingTab.page.close();
  });

  await t.test("names the words that an edit makes unswipeable", async () => {
    await studio.applyRows("qwertyuiop\nasdfghjkl\nzxcvbn");
    await page
      .locator("#findings")
      .getByText(/words cannot be swiped.*no key for m/)
      .waitFor();
    assert.doesNotMatch((await studio.getLayout()).language ?? "", /Kiswahili/);
  });

  await t.test("still imports a dropped text file of rows as a layout", async () => {
    await dropFile(page, "mine.txt", "qwfpgjluy\narstdhneio\nzxcvbkm\n");
    await studio.expectNotification(/Imported “mine”/);
    assert.equal(await page.locator("#language").inputValue(), "list-Kiswahili");
  });

  await t.test("opens the word lists from the language menu", async () => {
    await page.locator("#language").selectOption({ label: "Your own words…" });
    await studio.clickButton("Remove Kiswahili");
    await page.getByText("Removed “Kiswahili”").waitFor();
    await page.locator("#language option[value=en]:checked").waitFor({ state: "attached" });
  });
});

test("the typing page warns if the extra words of all lists exceed the limit", async (t) => {
  const { page } = await openSite(t, browser, site.url);
  const notes = page.locator("#notes");
  const encodeIndex = (index: number) =>
    [...index.toString(26)].map((digit) => String.fromCharCode(97 + parseInt(digit, 26))).join("");
  for (const name of ["ka", "ke", "ki", "ko", "ku", "ky"]) {
    const rows = Array.from(
      { length: 17_000 },
      (_, index) => `\t${name}${encodeIndex(index)}\ten\n`,
    );
    await dropFile(page, `${name}.txt`, `# Gboard Dictionary version:1\n${rows.join("")}`);
    await notes.getByText(`“${name}” now adds its words`).waitFor();
    if (name !== "ky") assert.doesNotMatch(await notes.innerText(), /only the first/);
  }
  await notes.getByText("102,000 extra words, and only the first 100,000 are used").waitFor();
});
