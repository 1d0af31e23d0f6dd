// User input that contains markup must be escaped, on every page and in every downloaded file.
import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { launchChromium } from "../../support/chromium.ts";
import { Collector } from "../../support/collector.ts";
import { DonationPage } from "../../support/donation-page.ts";
import { qwerty } from "../../support/package.ts";
import { clickButton, getControl, pickFile } from "../../support/site-page.ts";
import { putInStorage } from "../../support/stored.ts";
import { desktopDevice, StudioPage } from "../../support/studio-page.ts";

const browser = await launchChromium();
after(() => browser.close());

const markup = `"'></svg><img/src=x>&amp;../`;
const word = "<img>";
const relabeledKeys: Record<string, object> = { q: { letter: "<", also: "&" }, z: { letter: ">" } };
const layout = {
  name: markup,
  title: markup,
  credit: markup,
  keys: qwerty.keys.map((key) => ({ ...key, ...relabeledKeys[key.letter] })),
  function_keys: [{ cx: 0.95, cy: 0.83, rx: 0.05, ry: 0.16, action: "text", text: markup }],
};

/** Expects `text` as text content within `selector`, and that it created no element on the page. */
async function expectText(page: Page, selector: string, text = markup): Promise<void> {
  await page.locator(selector).filter({ hasText: text }).first().waitFor({ state: "attached" });
  assert.equal(await page.locator("img:not(header > img)").count(), 0);
}

async function downloadFile(page: Page, button: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), clickButton(page, button)]);
  assert.match(file.suggestedFilename(), /^[\w-]+\.\w+$/);
  return readFile(await file.path(), "utf8");
}

test("markup in user input is escaped", async (t) => {
  const fields = { operator: markup, starter_prompts: false, lexicon_words: false };
  const collector = await Collector.create(t);
  // The server accepts a prompt with symbols only if one of the study's layouts has their keys.
  await writeFile(join(collector.directory, "layout.json"), JSON.stringify(layout));
  await collector.writeStudy([`${word} yes`], { ...fields, layouts: ["qwerty", "layout.json"] });
  await collector.startServer();
  const device = { ...desktopDevice, serviceWorkers: "block" };
  const studio = await StudioPage.open(t, browser, `${collector.url}studio/`, device);
  const { page, keyboardPage } = studio;

  await t.test("in the studio and its panels", async () => {
    await studio.importText(JSON.stringify(layout));
    for (const selector of ["#news", "#layout", ".canvas", "#edit .help", "swipe-keyboard .key"]) {
      await expectText(page, selector);
    }
    await studio.clickButton("Duplicate");
    await page.locator("swipe-keyboard").scrollIntoViewIfNeeded();
    await keyboardPage.swipeByMouse("people");
    const compareMenu = page.getByLabel("Compare with");
    await compareMenu.selectOption({ label: markup });
    await expectText(page, ".analysis table");
    for (const name of ["Swipe", "Optimise"]) {
      await page.getByRole("tab", { name }).click();
      await expectText(page, ".analysis:visible svg text", "<");
    }
  });

  await t.test("in each export", async () => {
    await studio.clickButton("Export");
    const exportLayout = async (format: string) => {
      await page.getByLabel("Format").selectOption(format);
      return downloadFile(page, "Download");
    };
    assert.equal(JSON.parse(await exportLayout("json")).function_keys[0].text, markup);
    const renderedSvg = await page.evaluate(
      (svg) => {
        const { documentElement: root } = new DOMParser().parseFromString(svg, "image/svg+xml");
        return {
          injectedElementCount: root.querySelectorAll("img, parsererror").length,
          text: root.textContent,
        };
      },
      await exportLayout("svg"),
    );
    assert.equal(renderedSvg.injectedElementCount, 0);
    assert.ok(renderedSvg.text.includes(markup));
    await exportLayout("heliboard");
    const yaml = await exportLayout("futo");
    await studio.clickButton("Close");
    await studio.importText(yaml);
    await expectText(page, "#news", `“${markup} copy 2” from FUTO`);
  });

  await t.test("on the typing page, and in its backup", async () => {
    await page.goto(collector.url);
    await getControl(page, "Layout").selectOption({ label: markup });
    await expectText(page, "#credit", `${markup} · ${markup}`);
    await clickButton(page, "Settings");
    await pickFile(page, "Add a word list", `${markup}.txt`, `${word}\nother\n`);
    await expectText(page, "#word-lists");
    await expectText(page, "#add-list-news", "now adds its words");
    await clickButton(page, "Done");
    await keyboardPage.swipeByMouse(word);
    await expectText(page, "swipe-keyboard .suggestion", word);
    await page.locator("[data-action=enter]").click();
    await clickButton(page, "Settings");
    await expectText(page, "#learnt", word);
    assert.equal(
      JSON.parse(await downloadFile(page, "Save a backup")).layouts[0].layout.title,
      markup,
    );
  });

  await t.test("in the title of a donor's own layout", async () => {
    const unrestrictedCollector = await Collector.start(t, ["yes"], fields);
    const donationPage = await DonationPage.open(t, browser, unrestrictedCollector.url);
    const storedLayout = JSON.stringify({ version: 1, layout });
    await putInStorage(donationPage.page, {
      localStorage: { "anyswipe.layout.kept-1": storedLayout },
    });
    await donationPage.agree();
    await expectText(donationPage.page, "option");
  });

  await t.test("on the donation page, in its files, and on the operator's pages", async () => {
    const donationPage = await DonationPage.open(t, browser, collector.url);
    await expectText(donationPage.page, "main");
    await donationPage.agree();
    await getControl(donationPage.page, "Layout").selectOption({ label: markup });
    await donationPage.startSwiping();
    await expectText(donationPage.page, "main", word);
    await donationPage.swipeWords(1);
    await donationPage.tapButtons("Review");
    await expectText(donationPage.page, ".swipes", word);
    await donationPage.tapButtons(/^Send \(/);
    assert.ok((await downloadFile(donationPage.page, "Download")).includes(markup));
    await donationPage.tapButtons("I have kept it");
    await downloadFile(donationPage.page, "Download my data");

    await page.goto(`${collector.url}donate/progress/`);
    await expectText(page, "main", "1 swipe");
    const secret = await readFile(join(collector.dataDirectory, "review-secret"), "utf8");
    await page.goto(`${collector.url}donate/review/#${secret.trim()}`);
    await clickButton(page, "Replay session 1");
    await expectText(page, "dialog .word", word);
    await expectText(page, "dialog svg text", "<");
  });
});
