import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium } from "../../support/chromium.ts";
import { KeyboardPage } from "../../support/keyboard-page.ts";
import { serveDirectory } from "../../support/site.ts";

const [browser, site] = await Promise.all([launchChromium(), serveDirectory("build/site")]);
after(() => Promise.all([browser.close(), site.close()]));

test("learning on the typing page", async (t) => {
  const keyboardPage = await KeyboardPage.open(t, browser, site.url);
  const { page } = keyboardPage;
  await keyboardPage.waitForEngine("neural");
  const readStoredProfile = () => page.evaluate(() => localStorage.getItem("anyswipe.profile"));
  async function waitForProfileWord(word: string): Promise<string> {
    await page.waitForFunction(
      (word) => localStorage.getItem("anyswipe.profile")?.toLowerCase().includes(`"${word}"`),
      word.toLowerCase(),
    );
    return (await readStoredProfile()) ?? "";
  }

  await t.test(
    "accepted and picked words are learned, but replaced and deleted words are not",
    async () => {
      await keyboardPage.swipe("garden", "mountain");
      await keyboardPage.tap("backspace");
      await keyboardPage.swipe("thing");
      await keyboardPage.expectText("Garden thing");
      const other = page.locator(".suggestion").nth(1);
      const picked = (await other.textContent()) ?? "";
      await other.tap();
      await keyboardPage.tap("enter");
      const profile = await waitForProfileWord(picked);
      assert.match(profile, /"garden"/);
      assert.doesNotMatch(profile, /"mountain"|"thing"/);
    },
  );

  await t.test("nothing is learned in a field with autocomplete off", async () => {
    await keyboardPage.textArea.fill("");
    await keyboardPage.textArea.evaluate((textArea) =>
      textArea.setAttribute("autocomplete", "off"),
    );
    await keyboardPage.swipe("secret");
    await keyboardPage.tap("enter");
    await keyboardPage.expectText("Secret\n");
    await keyboardPage.textArea.evaluate((textArea) => textArea.removeAttribute("autocomplete"));
    await keyboardPage.swipe("public");
    await keyboardPage.tap("enter");
    assert.doesNotMatch(await waitForProfileWord("public"), /secret/);
  });

  await t.test("a tapped word can be swiped immediately and after a reload", async () => {
    await keyboardPage.textArea.fill("");
    await keyboardPage.tap(..."zorblat");
    await keyboardPage.swipe("zorblat");
    await keyboardPage.expectText("Zorblat Zorblat");
    await waitForProfileWord("zorblat");
    await keyboardPage.textArea.fill("");
    await page.reload();
    await keyboardPage.waitForEngine("neural");
    await keyboardPage.swipe("zorblat");
    await keyboardPage.expectText("Zorblat");
  });

  await t.test("erasing the profile removes the learned words", async () => {
    await page.getByRole("button", { name: "About" }).click();
    await page.getByRole("button", { name: "Erase" }).click();
    await page.getByRole("button", { name: "Done" }).click();
    await keyboardPage.textArea.fill("");
    await keyboardPage.swipe("zorblat");
    await page.locator(".suggestion[aria-pressed=true]").waitFor();
    assert.notEqual(await keyboardPage.textArea.inputValue(), "Zorblat");
    assert.equal(await readStoredProfile(), null);
  });

  await t.test("a profile with an unsupported version is not overwritten", async () => {
    const unsupportedProfile = '{"version":99}';
    await page.evaluate(
      (text) => localStorage.setItem("anyswipe.profile", text),
      unsupportedProfile,
    );
    await keyboardPage.textArea.fill("");
    await page.reload();
    await keyboardPage.expectStatus(/version/);
    await keyboardPage.swipe("hello");
    await keyboardPage.tap("enter");
    await keyboardPage.swipe("world");
    await keyboardPage.expectText("Hello\nWorld");
    assert.equal(await readStoredProfile(), unsupportedProfile);
  });
});
