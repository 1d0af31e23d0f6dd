import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { launchChromium } from "../../support/chromium.ts";
import { serveDirectory } from "../../support/site.ts";
import {
  clickButton,
  expectWords,
  getControl,
  openPrecachedSite,
  openSite,
  waitForPrecache,
} from "../../support/site-page.ts";

const [browser, site] = await Promise.all([launchChromium(), serveDirectory("build/site")]);
after(() => Promise.all([browser.close(), site.close()]));

const listFirstGroup = (page: Page, menuName: string) =>
  getControl(page, menuName)
    .locator("optgroup:first-child option")
    .evaluateAll((options: HTMLOptionElement[]) => options.map(({ value }) => value));

test("a first visit maps the browser's language to a lexicon", async (t) => {
  const expectedByLocale = {
    "nn-NO": "nb",
    no: "nb",
    "hr-HR": "sh",
    "sr-Latn-RS": "sh",
    tl: "fil",
    sw: "en",
  };
  for (const [locale, expected] of Object.entries(expectedByLocale)) {
    const { page } = await openSite(t, browser, site.url, { locale });
    assert.equal(await getControl(page, "Language").inputValue(), expected, locale);
    await page.close();
  }
});

test("the menus start with the likely languages, and the layouts that fit", async (t) => {
  const { page } = await openSite(t, browser, site.url, { locale: "de-DE" });
  const germanLayouts = await listFirstGroup(page, "Layout");
  assert.deepEqual(germanLayouts.slice(0, 2), ["german", "qwerty"]);
  assert.ok(!germanLayouts.includes("jcuken"));
  await getControl(page, "Language").selectOption("ru");
  assert.equal((await listFirstGroup(page, "Layout"))[0], "jcuken");
  await page.reload();
  assert.deepEqual(await listFirstGroup(page, "Language"), ["de", "ru"]);
});

test("several languages at once", async (t) => {
  const keyboardPage = await openPrecachedSite(t, browser, site.url);
  const { page } = keyboardPage;
  const waitForLanguages = (codes: string) =>
    page.locator(`swipe-keyboard[language="${codes}"]`).waitFor();

  await t.test("are typed together, and remembered", async () => {
    await clickButton(page, "Add a language");
    await getControl(page, "Second language").selectOption("es");
    await getControl(page, "Third language").selectOption("ru");
    await page.getByText("To write Русский").waitFor();
    await clickButton(page, "Done");
    await page.reload();
    await waitForLanguages("en es ru");
    await keyboardPage.waitForEngine("neural");
    await keyboardPage.swipe("thanks", "trabajo");
    await expectWords(keyboardPage, "thanks trabajo");
  });

  await t.test("are the only ones that the service worker caches", async () => {
    await waitForPrecache(page);
    const urls = await page.evaluate(async () => {
      const requests = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
      return (await Promise.all(requests)).flat().map(({ url }) => url);
    });
    const codes = urls.flatMap((url) => /(\w+)\.lexicon/.exec(url)?.[1] ?? []);
    assert.deepEqual(codes.sort(), ["en", "es", "ru"]);
  });

  await t.test("swap positions when a layout or the menu selects another of them", async () => {
    await getControl(page, "Layout").selectOption("jcuken");
    await waitForLanguages("ru es en");
    await getControl(page, "Language").selectOption("es");
    await waitForLanguages("es ru en");
    assert.equal(await getControl(page, "Layout").inputValue(), "spanish");
  });

  await t.test("can be removed", async () => {
    await clickButton(page, "Also typing in Русский and English");
    await getControl(page, "Second language").selectOption("");
    await waitForLanguages("es en");
  });
});
