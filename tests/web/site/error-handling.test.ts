// Error handling on the pages. tests/wasm/failures.test.ts covers the package's downloads and
// workers.
import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import type { Page } from "playwright-core";
import english from "../../../collector/data/texts/en.json" with { type: "json" };
import { launchChromium } from "../../support/chromium.ts";
import { Collector } from "../../support/collector.ts";
import { DonationPage } from "../../support/donation-page.ts";
import { serveDirectory } from "../../support/site.ts";
import {
  clickButton,
  expectSwipe,
  expectWords,
  getControl,
  openSite,
} from "../../support/site-page.ts";
import { putInStorage } from "../../support/stored.ts";
import { createRandomLayout } from "../../support/swipes.ts";

const [browser, site] = await Promise.all([launchChromium(), serveDirectory("build/site")]);
after(() => Promise.all([browser.close(), site.close()]));
afterEach(() => {
  site.intercept = undefined;
});

const readStorageItem = (page: Page, key: string) =>
  page.evaluate((key) => localStorage.getItem(`anyswipe.${key}`) ?? "", key);
const waitForLearnedWord = (page: Page, word: string) =>
  page.waitForFunction((word) => localStorage["anyswipe.profile"]?.includes(word), word);

test("a page shows an error if its script fails to load or is truncated", async (t) => {
  const page = await browser.newPage();
  t.after(() => page.close());
  for (const [path, status] of [
    ["", 503],
    ["studio/", 200],
    ["donate/", 503],
  ] as const) {
    site.intercept = ({ url = "" }, response) =>
      /\/index-.*js$/.test(url) &&
      Boolean(response.writeHead(status, { "Content-Type": "text/javascript" }).end("import {"));
    await page.goto(site.url + path);
    await page.getByText("Part of this page could not be loaded").waitFor();
  }
});

test("the typing page", async (t) => {
  const keyboardPage = await openSite(t, browser, site.url);
  const { page } = keyboardPage;

  await t.test("works with corrupt values in storage, and does not overwrite them", async () => {
    const localStorage = {
      "anyswipe.settings": '{"layout":"kept-1","size":[],"theme":"pink","language":"tlh"}',
      "anyswipe.layout.kept-1": '{"version":1,"layout":{"keys":[null]}}',
      "anyswipe.layout.kept-2": "{",
      "anyswipe.profile": '{"version":1,"vocab',
    };
    await putInStorage(page, { localStorage, sessionStorage: { "anyswipe.tab.text": "[" } });
    await page.reload();
    await page.getByText("The layout that you last used is damaged").waitFor();
    await keyboardPage.expectStatus(/profile.*Nothing is learnt until it is erased/);
    await expectSwipe(keyboardPage, "hello");
    await keyboardPage.tap("enter");
    for (const key of ["profile", "layout.kept-1"] as const) {
      assert.equal(await readStorageItem(page, key), localStorage[`anyswipe.${key}`]);
    }
    await clickButton(page, "Settings");
    await clickButton(page, "Erase all");
    await clickButton(page, "Done");
  });

  await t.test("shares words and settings with another tab, but not its text", async () => {
    await keyboardPage.textArea.fill("");
    await keyboardPage.tap(..."zorblat", "enter");
    await waitForLearnedWord(page, "Zorblat");
    const other = await keyboardPage.openInNewTab();
    await other.tap(..."quixtrop", "enter");
    await waitForLearnedWord(other.page, "Quixtrop");
    await clickButton(other.page, "Settings");
    await getControl(other.page, "Hands").selectOption("left");
    await other.page.close();

    await page.locator("swipe-keyboard[position=left]").waitFor();
    await expectWords(keyboardPage, "zorblat");
    await keyboardPage.tap(..."blorf", "enter");
    await waitForLearnedWord(page, "Blorf");
    assert.match(await readStorageItem(page, "profile"), /Zorblat.*Quixtrop/);
  });

  await t.test("rereads storage when it is restored from the back/forward cache", async () => {
    await keyboardPage.pasteLayout(JSON.stringify({ ...createRandomLayout(1), title: "Before" }));
    await page.locator("#credit", { hasText: "Before" }).waitFor();
    // A page gets no storage event for its own writes, which simulates the back/forward cache.
    await page.evaluate(() => {
      for (const [key, text] of Object.entries(localStorage)) {
        localStorage[key] = text.replace("Before", "After").replaceAll("Blorf", "Florb");
      }
      dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
    });
    await page.locator("#credit", { hasText: "After" }).waitFor();
    await expectSwipe(keyboardPage, "florb");
  });

  await t.test(
    "with full storage, keeps typing, shows an error and confirms before unloading unsaved text",
    async () => {
      await page.evaluate(() => {
        Storage.prototype.setItem = () => {
          throw new DOMException("", "QuotaExceededError");
        };
      });
      await keyboardPage.textArea.fill("");
      await keyboardPage.tap(..."wug", "enter");
      await page.getByText("storage is full").waitFor();
      await expectSwipe(keyboardPage, "wug");
      page.once("dialog", (dialog) => dialog.dismiss());
      await assert.rejects(page.goto(`${site.url}studio/`), /ERR_ABORTED/);
      await expectWords(keyboardPage, "wug");
    },
  );
});

test("the donation page", async (t) => {
  const collector = await Collector.start(t, ["people bring their yellow window"]);
  // Once a service worker is active, it fetches the documents, and page.route() does not see them.
  const donationPage = await DonationPage.open(t, browser, collector.url, (context) =>
    context.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "serviceWorker")),
  );
  const { page } = donationPage;
  await donationPage.agree();

  await t.test("shows no prompt from a corrupt prompt file", async () => {
    await page.route("**/documents/*", async (route) => {
      const text = await (await route.fetch()).text();
      await route.fulfill({ body: text.replace("people", "peoplf") });
    });
    await donationPage.tapButtons("Start swiping");
    await donationPage.expectVisibleText(english.prompts_unreachable);
    await page.unrouteAll();
    await donationPage.startSwiping();
    assert.equal(await donationPage.getCurrentWord(), "people");
  });

  await t.test("treats a captive portal's response as a network failure", async () => {
    const enableCaptivePortal = () =>
      page.route("**/api/**", (route) => route.fulfill({ contentType: "text/html", body: "<p>" }));
    await donationPage.swipeWords(1);
    await enableCaptivePortal();
    await donationPage.submitFirstBatch();
    await donationPage.expectVisibleText(english.error_offline);
    await page.unrouteAll();
    await donationPage.expectVisibleText("Sent: 1");
    await enableCaptivePortal();
    await donationPage.tapButtons("Download my data");
    await donationPage.expectVisibleText(english.error_unreachable);
    await page.unrouteAll();
  });

  await t.test("does not overwrite a stored donation after a transient read failure", async () => {
    await page.addInitScript(() => {
      if (location.hash) indexedDB.databases = () => Promise.reject(new Error("busy"));
    });
    await page.goto(`${collector.url}donate/?again#failing`);
    await donationPage.agree();
    await donationPage.expectVisibleText(english.storage_forbidden);
    await page.goto(`${collector.url}donate/`);
    await Promise.all([page.waitForEvent("download"), donationPage.tapButtons("Download my data")]);
  });
});
