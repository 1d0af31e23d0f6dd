import assert from "node:assert/strict";
import { after, test } from "node:test";
import { AxeBuilder } from "@axe-core/playwright";
import { launchChromium } from "../../../support/chromium.ts";
import { serveDirectory } from "../../../support/site.ts";
import {
  clickButton,
  expectSwipe,
  expectWords,
  getControl,
  openSite,
} from "../../../support/site-page.ts";

const [browser, site] = await Promise.all([launchChromium(), serveDirectory("build/site")]);
after(() => Promise.all([browser.close(), site.close()]));

test("a first visit from a Russian browser", async (t) => {
  const keyboardPage = await openSite(t, browser, site.url, { locale: "ru-RU" });
  const { page } = keyboardPage;
  const [layout, language] = [getControl(page, "Layout"), getControl(page, "Language")];
  const example = page.locator("swipe-keyboard").getByText("привет");

  await t.test("shows a Russian example until the first swipe, and loads no English", async () => {
    assert.equal(await layout.inputValue(), "jcuken");
    assert.equal(await language.locator(":checked").textContent(), "Русский");
    await example.waitFor();
    assert.match((await keyboardPage.textArea.getAttribute("placeholder")) ?? "", /привет/);
    assert.equal(await keyboardPage.textArea.inputValue(), "");
    await expectSwipe(keyboardPage, "спасибо");
    await example.waitFor({ state: "hidden" });
    assert.ok(!site.requests.some((path) => path.includes("assets/en.")));
  });

  await t.test(
    "selecting a language changes the layout only if the current one cannot spell it",
    async () => {
      const steps = [
        [language, "uk", "ukrainian uk"],
        [language, "en", "qwerty en"],
        [layout, "dvorak", "dvorak en"],
        [language, "pl", "dvorak pl"],
        [layout, "colemak", "colemak pl"],
        [layout, "greek", "greek el"],
        [language, "fr", "azerty fr"],
      ] as const;
      for (const [changedMenu, value, expected] of steps) {
        await changedMenu.selectOption(value);
        assert.equal(`${await layout.inputValue()} ${await language.inputValue()}`, expected);
      }
    },
  );

  await t.test("Persian text has right-to-left direction", async () => {
    await language.selectOption("fa");
    await expectSwipe(keyboardPage, "سلام");
    assert.equal(
      await keyboardPage.textArea.evaluate((box) => getComputedStyle(box).direction),
      "rtl",
    );
  });
});

test("the typing page", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const keyboardPage = await openSite(t, browser, site.url, { permissions });
  const { page } = keyboardPage;
  const getBackground = () =>
    page.locator("html").evaluate((element) => getComputedStyle(element).background);
  const light = await getBackground();

  await t.test("types and copies without the APIs that need a secure context", async () => {
    await page.addInitScript(() => {
      Object.assign(window, { pasteBoard: navigator.clipboard });
      for (const name of ["clipboard", "serviceWorker", "storage"]) {
        Reflect.deleteProperty(Navigator.prototype, name);
      }
    });
    await page.reload();
    await expectSwipe(keyboardPage, "hello");
    await clickButton(page, "Copy");
    await page.getByText("Copied").waitFor();
    assert.equal(
      await page.evaluate("pasteBoard.readText()"),
      await keyboardPage.textArea.inputValue(),
    );
    await keyboardPage.swipe("world");
    await expectWords(keyboardPage, "hello world");
  });

  await t.test("has no axe violations, light or dark", async () => {
    const expectNoViolations = async () => {
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      const descriptions = violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`);
      assert.deepEqual(descriptions, []);
    };
    await keyboardPage.tap("enter");
    for (const theme of ["light", "dark"]) {
      await clickButton(page, "Settings");
      await page.getByRole("button", { name: "Forget world" }).waitFor();
      await getControl(page, "Theme").selectOption(theme);
      await expectNoViolations();
      await clickButton(page, "Done");
      await expectNoViolations();
    }
  });

  await t.test("the theme applies to other pages, and the text survives navigation", async () => {
    const dark = await getBackground();
    assert.notEqual(dark, light);
    for (const name of ["Donate", "Type"]) {
      await Promise.all([page.waitForEvent("load"), page.getByRole("link", { name }).click()]);
      assert.equal(await getBackground(), dark);
    }
    await expectWords(keyboardPage, "hello world");
  });

  await t.test("settings and the text persist across a reload", async () => {
    await keyboardPage.textArea.fill("");
    await keyboardPage.swipe("fucking");
    await page.getByRole("button", { name: "Copy" }).waitFor();
    assert.doesNotMatch(await keyboardPage.textArea.inputValue(), /fuck/i);
    await clickButton(page, "Settings");
    await getControl(page, "Hands").selectOption("left");
    await page.getByLabel("Offer swear words").check();
    const text = await keyboardPage.textArea.inputValue();
    await page.reload();
    await keyboardPage.expectText(text);
    assert.ok((await keyboardPage.getKeyCenter("p")).x < 390 * 0.8);
    await expectSwipe(keyboardPage, "fucking");
  });
});
