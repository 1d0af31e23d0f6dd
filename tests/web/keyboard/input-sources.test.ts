import assert from "node:assert/strict";
import { test } from "node:test";
import type { SwipeKeyboard } from "anyswipe/keyboard";
import { serveEmbeddingPage } from "../../support/embedding-page.ts";
import { createRandomLayout } from "../../support/swipes.ts";

const openPage = await serveEmbeddingPage();

test("the switch key", async (t) => {
  const { keyboardPage, page, keyboard, runSubtest, setAttributes, expectValue } =
    await openPage(t);
  const switchKey = page.locator('[data-action="switch"]');
  const getState = () =>
    keyboard.evaluate(({ currentLanguages, currentLayout }: SwipeKeyboard) =>
      [...currentLanguages, currentLayout?.name].join(" "),
    );
  async function switchTo(label: string): Promise<void> {
    await keyboardPage.tap("switch");
    await page.locator('[data-action="space"]').getByText(label, { exact: true }).waitFor();
  }

  await runSubtest("one language has no switch key", async () => {
    assert.equal(await switchKey.count(), 0);
  });

  await runSubtest(
    "it cycles through the attribute's languages, and returns to the page's layout",
    async () => {
      await keyboardPage.swipe("hello");
      await switchTo("Русский");
      assert.equal(await getState(), "ru en jcuken");
      await keyboardPage.swipe("привет");
      await switchTo("English");
      await keyboardPage.swipe("world");
      await expectValue("Hello привет world");
      assert.equal(await getState(), "en ru dvorak");

      await switchTo("Русский");
      assert.equal(await keyboard.getAttribute("language"), "en ru");
      await setAttributes({ language: "en", layout: "dvorak" });
      assert.equal(await getState(), "en dvorak");
    },
    { language: "en ru", layout: "dvorak" },
  );

  await runSubtest("it cycles through inputSources, with events", async () => {
    const events = await keyboard.evaluateHandle((element: SwipeKeyboard, layout) => {
      element.inputSources = [
        { language: "en" },
        { language: "en", layout, label: "Mine" },
        { language: "de" },
      ];
      const log: string[] = [];
      element.addEventListener("inputsourcechange", ({ detail }) =>
        log.push(`${detail.index} ${detail.language} ${element.currentLayout?.name}`),
      );
      return log;
    }, createRandomLayout(1));
    await switchTo("Mine");
    await keyboardPage.swipe("people");
    await switchTo("Deutsch");
    await switchTo("English · QWERTY");
    await expectValue("People");
    assert.deepEqual(await events.jsonValue(), ["1 en made-up-1", "2 de german", "0 en qwerty"]);
  });

  await runSubtest("a page can cancel a switch, and an invalid source is reported", async () => {
    await keyboard.evaluate((element: SwipeKeyboard) => {
      element.inputSources = [
        { language: "en" },
        { language: "en", layout: { keys: [] } },
        { language: "fr" },
      ];
      element.addEventListener("beforeinputsourcechange", (event) => event.preventDefault(), {
        once: true,
      });
    });
    await keyboardPage.tap("switch", "a");
    await expectValue("A");
    await keyboardPage.tap("switch");
    await keyboardPage.expectStatus(/key/);
    assert.equal(await getState(), "en qwerty");
    await switchTo("Français");
    await assert.rejects(
      keyboard.evaluate((element) =>
        Object.assign(element, { inputSources: [{ layout: "azerty" }] }),
      ),
      /"inputSources\[0\].language" must be a language code/,
    );
  });

  await t.test("no added key overlaps another, on any built-in layout", async () => {
    const overlaps = await keyboard.evaluate(async (element: SwipeKeyboard) => {
      const { layouts }: typeof import("anyswipe") = await import(`${location.href}index.js`);
      return Object.entries(layouts).flatMap(([name, layout]) => {
        element.showLayout(layout);
        const keys = [...(element.shadowRoot?.querySelectorAll<HTMLElement>(".key") ?? [])];
        const findKeyAtCenter = (key: Element) => {
          const { x, y, width, height } = key.getBoundingClientRect();
          return element.shadowRoot
            ?.elementFromPoint(x + width / 2, y + height / 2)
            ?.closest(".key");
        };
        const hasSwitchKey = keys.some(({ dataset }) => dataset.action === "switch");
        return hasSwitchKey && keys.every((key) => findKeyAtCenter(key) === key) ? [] : name;
      });
    });
    assert.deepEqual(overlaps, []);
  });
});
