import assert from "node:assert/strict";
import { test } from "node:test";
import type { SwipeKeyboard } from "anyswipe/keyboard";
import { serveFormPage } from "../../support/form-page.ts";
import { qwerty } from "../../support/package.ts";

const openPage = await serveFormPage();
const element = "<swipe-keyboard></swipe-keyboard>";

test("a keyboard without a for attribute", async (t) => {
  const { keyboardPage, page, keyboard, runWithBody, tapField, expectValue, expectResult } =
    await openPage(t);
  const expectInputMode = (selector: string, expected: string | null) =>
    expectResult(() => page.locator(selector).getAttribute("inputmode"), expected);

  /** Adds `language`, so that swipes are queued. Returns a function that unblocks them. */
  async function blockLexiconDownload(language: string): Promise<() => void> {
    const { promise: download, resolve } = Promise.withResolvers<void>();
    await page.context().route(`**/${language}.lexicon.gz`, async (route) => {
      await download;
      await route.continue();
    });
    await keyboard.evaluate(
      (keyboard, code) => keyboard.setAttribute("language", `en ${code}`),
      language,
    );
    return resolve;
  }

  await runWithBody(
    "types into the focused field, and into the last one while a button has the focus",
    `<input id="a"><textarea id="b"></textarea><p id="c" contenteditable>Oh</p><button>OK</button>${element}`,
    async () => {
      await keyboardPage.tap("a");
      await keyboardPage.expectStatus(/Tap a text field/);
      await tapField("#a");
      await keyboardPage.swipe("hello");
      await expectValue("#a", "Hello");
      await tapField("#b");
      await page.getByText("OK").focus();
      await keyboardPage.swipe("world");
      await expectValue("#b", "World");
      await tapField("#c");
      await keyboardPage.swipe("music");
      await page.getByText("Oh music").waitFor();
    },
  );

  await runWithBody(
    "suppresses the system keyboard before any touch, and restores every attribute",
    `<main><input inputmode="numeric" style="color: red;"><input type="email"><textarea></textarea>
      <input type="date"><input type="checkbox"></main>`.concat(element),
    async () => {
      const inputModes = await page
        .locator("main > *")
        .evaluateAll((fields) => fields.map((field) => field.getAttribute("inputmode")));
      assert.deepEqual(inputModes, ["none", "none", "none", null, null]);
      await tapField("textarea");
      await keyboard.evaluate((keyboard) => keyboard.remove());
      assert.equal(
        (await page.locator("main").innerHTML()).replace(/\n */, ""),
        '<input inputmode="numeric" style="color: red;"><input type="email"><textarea></textarea><input type="date"><input type="checkbox">',
      );
    },
  );

  await runWithBody("overrides a new field before its first focus event", element, async () => {
    const inputModes = await page.evaluate(() =>
      [
        document.body,
        document.body.appendChild(document.createElement("div")).attachShadow({ mode: "open" }),
      ].map((parent) => {
        const input = parent.appendChild(document.createElement("input"));
        let inputMode = "";
        input.onfocus = () => {
          inputMode = input.inputMode;
        };
        input.focus();
        return inputMode;
      }),
    );
    assert.deepEqual(inputModes, ["none", "none"]);
  });

  await runWithBody(
    "serves open shadow roots, also nested ones and those of later upgrades",
    `<div><template shadowrootmode="open"><input id="a"><input id="b" inputmode="numeric">
      </template></div><late-field></late-field>${element}`,
    async () => {
      await page.evaluate(() => {
        class LateField extends HTMLElement {
          connectedCallback() {
            this.attachShadow({ mode: "open" }).setHTMLUnsafe(
              '<p><template shadowrootmode="open"><input id="c"></template></p>',
            );
          }
        }
        customElements.define("late-field", LateField);
      });
      await expectInputMode("#c", "none");
      await tapField("#a");
      await keyboardPage.swipe("hello");
      await expectValue("#a", "Hello");
      await page.locator("#b").focus();
      await keyboardPage.tapText("7");
      await expectValue("#b", "7");
    },
  );

  await runWithBody(
    "skips fields that opt out or have their own keyboard, and all fields while it is hidden",
    `<input id="a"><div data-anyswipe="off"><input id="b"></div><input id="c">${element}
      <swipe-keyboard for="c" layout="azerty"></swipe-keyboard>`,
    async () => {
      await expectInputMode("#b", null);
      for (const selector of ["#b", "#c"]) {
        await tapField("#a");
        await tapField(selector);
        await keyboardPage.tap("x");
        await keyboardPage.expectStatus(/Tap a text field/);
      }
      await page.locator("#a").evaluate((input) => input.setAttribute("data-anyswipe", "off"));
      await expectInputMode("#a", null);
      await page
        .locator("div[data-anyswipe]")
        .evaluate((div) => div.removeAttribute("data-anyswipe"));
      await expectInputMode("#b", "none");
      await keyboard.evaluate((keyboard) => keyboard.toggleAttribute("hidden"));
      await expectInputMode("#b", null);
      await expectInputMode("#c", "none");
    },
  );

  await runWithBody(
    "honors an inputmode that the page changes, and that of a cloned field",
    `<input id="a" inputmode="numeric">${element}`,
    async () => {
      await page.locator("#a").evaluate((input) => {
        input.after(Object.assign(input.cloneNode(), { id: "b" }));
      });
      await tapField("#b");
      await page.locator('[data-page="keypad"]').waitFor();
      await page.locator("#b").evaluate((input) => input.setAttribute("inputmode", "email"));
      await page.locator('[data-page="letters"] [data-text="@"]').waitFor();
      await expectInputMode("#b", "none");
      await keyboard.evaluate((keyboard) => keyboard.remove());
      await expectInputMode("#a", "numeric");
      await expectInputMode("#b", "email");
    },
  );

  await runWithBody(
    "types a queued swipe into the field that it was made in",
    `<input id="a"><input id="b">${element}`,
    async () => {
      const finishDownload = await blockLexiconDownload("es");
      await tapField("#a");
      await keyboardPage.swipe("hello", "world");
      await tapField("#b");
      await keyboardPage.swipe("music");
      finishDownload();
      await expectValue("#b", "Music");
      await expectValue("#a", "Hello world");
      assert.equal(await page.locator(":focus").getAttribute("id"), "b");
    },
  );

  await runWithBody(
    "types a password that is queued after enter into the next field, whatever is touched later",
    `<h1>Sign in</h1><form><input id="a"><input id="b" type="password"></form><input id="c">${element}`,
    async () => {
      const finishDownload = await blockLexiconDownload("es");
      await tapField("#a");
      await keyboardPage.swipe("hello");
      await keyboardPage.tap("enter");
      for (const letter of "xq") {
        await keyboardPage.tap(letter);
        await page.locator("h1").tap();
      }
      await tapField("#c");
      await keyboardPage.swipe("music");
      finishDownload();
      await expectValue("#c", "Music");
      await expectValue("#b", "xq");
      await expectValue("#a", "Hello");
    },
  );

  await runWithBody(
    "separates the queued swipes of a rich field, and does not announce those of a password",
    `<p id="a" contenteditable>Oh</p><input id="b" type="password"><input id="c">${element}`,
    async () => {
      const finishDownload = await blockLexiconDownload("es");
      await tapField("#a");
      await keyboardPage.swipe("hello", "world");
      await tapField("#b");
      await keyboardPage.swipe("secret");
      await tapField("#c");
      finishDownload();
      await expectValue("#b", "secret");
      await page.getByText("Oh hello world").waitFor();
      await keyboardPage.waitForSuggestions();
      assert.doesNotMatch(`${await page.locator(".live-region").textContent()}`, /secret/);
    },
  );
});

test("remounting", async (t) => {
  const { keyboardPage, page, keyboard, runWithBody, tapField, expectValue } = await openPage(t);
  const activity: string[] = [];
  page.on("worker", (worker) => activity.push(worker.url()));
  page.context().on("request", (request) => activity.push(request.url()));
  const html = '<input id="a"><swipe-keyboard learn></swipe-keyboard>';
  const tapWord = async () => {
    await tapField("#a");
    await keyboardPage.tap(..."peoplr", "space");
  };

  await runWithBody("a new element reuses the worker and its files", html, async () => {
    await tapWord();
    await expectValue("#a", "People ");
    await keyboardPage.tap("backspace", "space", ..."peoplr", "space");
    await expectValue("#a", "Peoplr peoplr ");
    assert.match(
      await keyboard.evaluate((keyboard: SwipeKeyboard) => `${keyboard.profile}`),
      /peoplr/i,
    );
  });

  await runWithBody("it does not inherit the previous element's profile", html, async () => {
    await tapWord();
    await expectValue("#a", "People ");
    assert.deepEqual(activity, []);
  });

  await runWithBody("an invalid profile or word list clears the previous one", html, async () => {
    await tapField("#a");
    await keyboardPage.swipe("music");
    await keyboardPage.tap("enter");
    await page.waitForFunction(() => document.querySelector("swipe-keyboard")?.profile);
    const profile = await keyboard.evaluate(async (keyboard: SwipeKeyboard, markup) => {
      keyboard.extraWords = ["zorblat"];
      await keyboard.learntWords();
      const { profile } = keyboard;
      document.body.setHTMLUnsafe(markup);
      const newKeyboard = document.querySelector("swipe-keyboard") as SwipeKeyboard;
      Object.assign(newKeyboard, { profile: "{", extraWords: ["x".repeat(100)] });
      return profile;
    }, html);
    assert.match(`${profile}`, /music/i);
    await tapField("#a");
    await keyboardPage.tap(..."zorbla");
    await expectValue("#a", "Zorbla");
    assert.deepEqual(await keyboard.evaluate((each: SwipeKeyboard) => each.learntWords()), []);
    await keyboardPage.waitForSuggestions();
    assert.doesNotMatch((await page.locator(".suggestion").allTextContents()).join(), /zorblat/i);
    assert.deepEqual(activity, []);
  });

  const layout = JSON.stringify({ ...qwerty, credit: "" });
  const customHtml = `<swipe-keyboard layout='${layout}'></swipe-keyboard>`;
  await runWithBody("a layout's JSON is parsed in a second worker", customHtml, async () => {
    await page.workers()[1]?.waitForEvent("close");
    assert.notDeepEqual(activity.splice(0), []);
  });

  await runWithBody("a new element reuses that layout", customHtml, async () => {
    assert.deepEqual(activity, []);
  });
});
