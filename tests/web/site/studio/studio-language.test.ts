import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium } from "../../../support/chromium.ts";
import { serveDirectory } from "../../../support/site.ts";
import { desktopDevice, StudioPage } from "../../../support/studio-page.ts";

const [browser, site] = await Promise.all([launchChromium(), serveDirectory("build/site")]);
after(() => Promise.all([browser.close(), site.close()]));
const url = `${site.url}studio/`;

const getLanguage = ({ page }: StudioPage) => page.locator("#language").inputValue();

async function createLink(studio: StudioPage): Promise<string> {
  await studio.clickButton("Share");
  await studio.page.getByRole("dialog").waitFor();
  const link = await studio.page.getByLabel("Link", { exact: true }).inputValue();
  await studio.clickButton("Close");
  return link;
}

test("the language follows the layout's script", async (t) => {
  const studio = await StudioPage.open(t, browser, url, desktopDevice);
  const { page } = studio;
  const importRows = async (rows: string) => {
    await studio.importText(rows);
    await page.getByRole("dialog").waitFor({ state: "hidden" });
  };
  const listCompared = () => page.locator("#panel-score tbody th").allInnerTexts();

  for (const [language, rows, baseline] of [
    ["ru", "яшертыуиопю\nасдфгчйклэщ\nзхцвбнмьжъ", /ЙЦУКЕН/],
    ["uk", "яшертиуіопюї\nасдфгчйклєщ\nзхцвбнмьж", /Україн|Ukrain/],
    ["el", "αβγδεζηθ\nικλμνξοπ\nρσςτυφχψω", /Ελλην|Greek/],
  ] as const) {
    await t.test(`an import in the letters of ${language} is compared in that script`, async () => {
      await importRows(rows);
      assert.equal(await getLanguage(studio), language);
      const compared = await listCompared();
      assert.equal(compared.length, 2);
      assert.match(compared[1] ?? "", baseline);
    });
  }

  await t.test("a script without a lexicon gets no score", async () => {
    await importRows("ქწერტყუიოპ\nასდფგჰჯკლ\nზხცვბნმ");
    await page.locator("#panel-score").getByText("no words in Georgian letters").waitFor();
    assert.equal(await page.locator("#language :checked").textContent(), "Georgian (no words)");
    assert.equal(await page.locator("#error-rate").count(), 0);
  });

  await t.test("a declared language without a lexicon survives an edit", async () => {
    const { keys } = await studio.getLayout();
    const cyrillicKeys = keys.map((key, i) => ({
      ...key,
      letter: String.fromCodePoint(0x430 + i),
    }));
    await importRows(JSON.stringify({ language: "be", keys: cyrillicKeys }));
    await studio.clickButton("Add row");
    // The keys end at "щ", so Macedonian is the only bundled language that they can spell.
    assert.equal(await getLanguage(studio), "mk");
    assert.equal((await studio.getLayout()).language, "be");
  });

  await t.test("rows in another script change the language, and undo restores it", async () => {
    await studio.openLayout("azerty");
    await studio.applyRows("αβγδεζηθ\nικλμνξοπ\nρσςτυφχψω");
    assert.equal(await getLanguage(studio), "el");
    await studio.clickButton("Undo");
    assert.equal(await getLanguage(studio), "fr");
  });
});

test("a share link", async (t) => {
  const sender = await StudioPage.open(t, browser, url);
  const recipient = await StudioPage.open(t, browser, url);
  const openLink = async (link: string) => {
    await recipient.page.goto(link);
    await recipient.page.waitForURL(url);
  };

  await t.test("gets a distinct title, and is saved once", async () => {
    await sender.clickButton("Add row");
    await recipient.clickButton("Add column");
    const link = await createLink(sender);
    await openLink(link);
    await openLink(link);
    await recipient.expectNotification(/“QWERTY copy 2” came by link/);
    assert.deepEqual(await recipient.listUserLayoutTitles(), ["QWERTY copy", "QWERTY copy 2"]);
  });

  await t.test("carries the language chosen for a built-in layout, as does an export", async () => {
    await sender.openLayout("colemak");
    await sender.page.locator("#language").selectOption("fr");
    await openLink(await createLink(sender));
    assert.equal(await getLanguage(recipient), "fr");
    await sender.clickButton("Export");
    await sender.page.locator("#download:enabled").waitFor();
    const exported = await sender.page.getByLabel("Exported text").inputValue();
    assert.equal(JSON.parse(exported).language, "fr");
  });
});
