import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import type { BrowserContext } from "playwright-core";
import english from "../../../collector/data/texts/en.json" with { type: "json" };
import { launchChromium } from "../../support/chromium.ts";
import { Collector, runCli } from "../../support/collector.ts";
import { DonationPage } from "../../support/donation-page.ts";
import { subPath } from "../../support/site.ts";
import { serveStaticStudy } from "../../support/static-study.ts";
import { createRandomLayout } from "../../support/swipes.ts";

const browser = await launchChromium();
after(() => browser.close());

const sentence = "People bring a yellow window.";
const words = sentence.split(" ");

const createUserLayoutInstaller = (layout: object) => (context: BrowserContext) =>
  context.addInitScript(
    (json) => location.host && localStorage.setItem("anyswipe.layout.kept-1", json),
    JSON.stringify({ version: 1, layout }),
  );

test("a donation is recorded offline, uploaded, exported, evaluated and deleted", async (t) => {
  const collector = await Collector.start(t, [sentence]);
  const layout = { ...createRandomLayout(7), title: "Private title" };
  const donationPage = await DonationPage.open(
    t,
    browser,
    collector.url,
    createUserLayoutInstaller(layout),
  );
  const { page } = donationPage;
  await donationPage.expectVisibleText("The Test Institute. Contact: study@example.org");
  await donationPage.tapButtons("Full terms");
  await donationPage.expectVisibleText(
    "The operator keeps them for 730 days, and then deletes them.",
  );
  await donationPage.tapButtons("Close");
  await donationPage.agree();
  await page.getByLabel("Layout", { exact: true }).selectOption({ label: "Private title" });
  await donationPage.startSwiping();
  await donationPage.expectVisibleText("Recording");
  const path = await donationPage.generateSwipePath("People");
  await donationPage.touchPath(path);

  await page.context().setOffline(true);
  await donationPage.swipeWords(4);
  await donationPage.expectVisibleText("Swipes: 5");
  await donationPage.submitFirstBatch();
  await donationPage.expectVisibleText(english.error_offline);

  // The page's files are reachable again, but the API, the study and its documents are not.
  await page.route(/\/api\/|study\.json|\/documents\//, (route) => route.abort());
  await page.context().setOffline(false);
  await page.reload();
  await donationPage.expectVisibleText("Waiting on this device: 5");
  await donationPage.tapButtons("Keep swiping");
  await donationPage.swipeWords(1);
  await page.unrouteAll();
  await donationPage.tapButtons("Review", "Send (1)");
  await donationPage.expectVisibleText("Sent: 6");
  assert.deepEqual(
    donationPage.requestUrls.filter((url) => /lexicon|\.onnx|ort-wasm/.test(url)),
    [],
  );

  const { files, rows, directory } = await collector.exportCorpus();
  assert.deepEqual(rows.map(({ word }) => word).sort(), [...words, "People"].sort());
  const { session } = rows.find(({ word }) => word === "bring") ?? {};
  const { data = [] } = rows.find((row) => row.session === session && row.word_idx === 0) ?? {};
  const times = data.map(({ t }, _, [first]) => t - (first?.t ?? 0));
  assert.equal(times.length, path.length + 1, "every sample and the pointerup are recorded");
  for (const [i, { t }] of path.entries()) assert.ok(Math.abs((times[i] ?? 0) - t) < 1.5);
  const exported = await readFile(join(directory, "layouts", `${rows[0]?.layout}.json`), "utf8");
  assert.doesNotMatch(exported, /Private|made-up/);
  await runCli("corpus", "check", ...files);
  const score = JSON.parse(await runCli("eval", "--json", ...files));
  assert.ok(score.top1.value > 0.6, JSON.stringify(score));

  await donationPage.tapButtons("Keep swiping");
  await donationPage.swipeWords(1);
  await donationPage.tapButtons(
    "Settings",
    "Your donation",
    "Delete my donation",
    "Delete everything",
  );
  await donationPage.expectVisibleText(english.delete_done);
  assert.deepEqual((await collector.exportCorpus()).rows, []);
  const storedKeys = await donationPage.listRecordKeys();
  assert.deepEqual(
    storedKeys.filter((name) => !name.startsWith("public/")),
    [],
  );
});

test("nothing is stored or sent before consent, and every screen is accessible", async (t) => {
  const collector = await Collector.create(t);
  await collector.startServer();
  const donationPage = await DonationPage.open(t, browser, collector.url);
  const { page } = donationPage;
  await donationPage.expectVisibleText(english.consent_trial);
  assert.match(await page.locator("main").innerText(), /pseudonymous/);
  assert.doesNotMatch(Object.values(english).join(), /\banonym/i);
  assert.ok(await donationPage.getButton("Agree and continue").isDisabled());
  const stored = await page.evaluate(async () => [
    ...(await indexedDB.databases()),
    ...Object.keys({ ...localStorage, ...sessionStorage }),
    ...document.cookie,
  ]);
  assert.deepEqual(stored, []);
  assert.deepEqual(
    donationPage.requestUrls.filter(
      (url) => url.includes("/api/") || !url.startsWith(collector.url),
    ),
    [],
  );
  await donationPage.expectAccessible();

  await donationPage.agree();
  await page.getByText("About you (optional)").tap();
  await page.getByLabel("Look-alike words").check();
  await donationPage.expectAccessible();
  await donationPage.startSwiping();
  await donationPage.swipeWords(2);
  await donationPage.expectAccessible();
  await page.emulateMedia({ colorScheme: "dark" });
  await donationPage.tapButtons("Review");
  await donationPage.expectAccessible();
  await donationPage.tapButtons("Send (2)");
  await donationPage.expectAccessible();
  assert.equal(await collector.countSwipes(), 0, "the receipt comes before the first upload");
  await donationPage.tapButtons("I have kept it");
  await donationPage.expectVisibleText("Sent: 2");
  await donationPage.expectAccessible();
  await donationPage.tapButtons("Delete my donation");
  await donationPage.expectAccessible();
});

test("on a static host the donation is saved as a file, whose import is idempotent", async (t) => {
  const collector = await Collector.create(t);
  await collector.writeStudy([sentence]);
  await runCli("corpus", "study", "--study", collector.studyFile, "--out", collector.directory);
  const site = await serveStaticStudy(t, collector.directory);
  const donationPage = await DonationPage.open(t, browser, site.url);
  await donationPage.startCapture();
  await donationPage.swipeWords(3);
  const receipt = await donationPage.submitFirstBatch();
  const savedFile = await donationPage.downloadFile("Save the file");
  await donationPage.expectVisibleText("Saved in a file: 3");
  assert.ok(!savedFile.includes(receipt.replaceAll("-", "")));
  assert.ok(site.requests.every((path) => path.startsWith(subPath) && !path.includes("/api/")));

  await donationPage.tapButtons("Delete my donation");
  await donationPage.expectVisibleText(receipt);
  await donationPage.tapButtons("Delete everything");
  await donationPage.expectVisibleText(
    /This device has been cleared.*give your receipt to study@example.org/,
  );

  const file = join(collector.directory, "donation.json");
  await writeFile(file, savedFile);
  await runCli("corpus", "import", "--data", collector.dataDirectory, file);
  await runCli("corpus", "import", "--data", collector.dataDirectory, file);
  assert.deepEqual(
    (await collector.exportCorpus()).rows.map(({ word }) => word),
    words.slice(0, 3),
  );
  await collector.writeStudy([sentence]);
  await collector.startServer();
  const headers = { Authorization: `Bearer ${receipt.replaceAll("-", "")}` };
  const donation = await (await fetch(`${collector.url}api/donation`, { headers })).json();
  assert.equal(donation.swipes, 3);
});

test("a receipt resumes, downloads and deletes the donation on another device", async (t) => {
  const collector = await Collector.start(t, [sentence]);
  const firstDevice = await DonationPage.open(
    t,
    browser,
    collector.url,
    createUserLayoutInstaller(createRandomLayout(3)),
  );
  await firstDevice.agree();
  await firstDevice.page.getByLabel("Layout", { exact: true }).selectOption("kept-1");
  await firstDevice.page.getByText("About you (optional)").tap();
  await firstDevice.page.getByLabel(english.question_hand).selectOption("left");
  await firstDevice.startSwiping();
  await firstDevice.swipeWords(2);
  const receipt = await firstDevice.submitFirstBatch();
  await firstDevice.expectVisibleText("Sent: 2");
  await firstDevice.tapButtons("Show my receipt");
  assert.ok((await firstDevice.downloadFile("Download")).includes(receipt));

  const secondDevice = await DonationPage.open(t, browser, collector.url);
  const submitReceipt = async (input: string) => {
    await secondDevice.page.getByRole("textbox").fill(input);
    await secondDevice.tapButtons("Open my donation");
  };
  await secondDevice.tapButtons("I have a receipt");
  await submitReceipt(receipt.slice(1));
  await secondDevice.expectVisibleText(english.receipt_malformed);
  await submitReceipt("O1IL".repeat(8));
  await secondDevice.expectVisibleText(english.error_unknown_receipt);
  await submitReceipt(
    ` ${receipt.toLowerCase().replace("-", " ").replace(/0/g, "o").replace(/1/g, "l")}`,
  );
  await secondDevice.expectVisibleText("Sent: 2");
  await secondDevice.tapButtons("Keep swiping");
  await secondDevice.startCapture();
  await secondDevice.swipeWords(1);
  await secondDevice.tapButtons("Review", "Send (1)");
  await secondDevice.expectVisibleText("Sent: 3");
  const lines = (await secondDevice.downloadFile("Download my data")).trim().split("\n");
  const setups = lines.flatMap((line) => JSON.parse(line).setup ?? []);
  assert.equal(lines.length, 3);
  assert.deepEqual(setups[1].answers, { hand: "left" });
  assert.deepEqual(setups[1].layout, setups[0].layout);

  await secondDevice.tapButtons("Delete my donation", "Delete everything");
  await secondDevice.expectVisibleText(english.delete_done);
  const storedKeys = await secondDevice.page.evaluate(() => Object.keys(localStorage));
  assert.ok(
    !storedKeys.some((key) => key.includes("layout")),
    "the restored layout is deleted too",
  );
  await firstDevice.page.reload();
  await firstDevice.expectVisibleText(english.error_withdrawn);
  assert.equal(await collector.countSwipes(), 0);
});

test("the page lists the missing letters when no prompt fits the layout", async (t) => {
  const collector = await Collector.start(t, [sentence], { layouts: ["jcuken", "dvorak"] });
  const donationPage = await DonationPage.open(t, browser, collector.url);
  await donationPage.agree();
  const layoutSelect = donationPage.page.getByLabel("Layout", { exact: true });
  assert.equal(await layoutSelect.locator("option").count(), 2);
  await layoutSelect.selectOption({ index: 0 });
  await donationPage.tapButtons("Start swiping");
  await donationPage.expectVisibleText(
    /None of the prompts in English .* lacks these letters: [a-z] [a-z]/,
  );
  await layoutSelect.selectOption({ index: 1 });
  await donationPage.startSwiping();
  assert.equal(await donationPage.getCurrentWord(), "People");
});

test("every text comes from the operator's file, and markup is escaped", async (t) => {
  const collector = await Collector.create(t);
  const markup = "<img src=x onerror=alert(1)>";
  const translated = Object.entries(english).map(([name, text]) => [
    name,
    `نص ${text.match(/\{\w+\}/g)?.join(" ") ?? ""}`,
  ]);
  const texts = { ...Object.fromEntries(translated), lang: "fa", dir: "rtl", setup_title: markup };
  await writeFile(join(collector.directory, "fa.json"), JSON.stringify(texts));
  const markupFields = { operator: markup, contact: markup, purpose: markup, licence: markup };
  await collector.writeStudy(["yes"], { ...markupFields, texts: "fa.json", layouts: ["qwerty"] });
  await collector.startServer();
  const donationPage = await DonationPage.open(t, browser, collector.url);
  const { page } = donationPage;
  assert.equal(await page.locator("html[lang=fa][dir=rtl]").count(), 1);

  const checkTextsAndContinue = async () => {
    const remainingText = `${await page.title()}\n${await page.locator("body").ariaSnapshot()}`
      .replace(/^ *- (\/url.*|'?\w+)|\[[\w=]+\]/gm, "")
      .replaceAll(markup, "")
      .replace(/Anyswipe|QWERTY|yes|[\dA-Z]{4}(-[\dA-Z]{4}){7}/g, "");
    assert.doesNotMatch(remainingText, /[a-z]{2}/i);
    assert.equal(await page.locator("main img").count(), 0);
    await page.locator("main .primary").tap();
  };
  await donationPage.expectVisibleText(`نص ${markup} ${markup}`);
  await page.getByRole("checkbox").check();
  await checkTextsAndContinue();
  await donationPage.expectVisibleText(markup);
  await page.locator("summary").tap();
  await checkTextsAndContinue();
  await donationPage.completePractice();
  assert.deepEqual(await donationPage.swipeWords(1), ["yes"]);
  for (const _ of ["capture", "review", "receipt", "home"]) await checkTextsAndContinue();
});
