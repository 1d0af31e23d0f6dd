import assert from "node:assert/strict";
import { test } from "node:test";
import type { SwipeKeyboard } from "anyswipe/keyboard";
import { serveFormPage } from "../../support/form-page.ts";
import { qwerty } from "../../support/package.ts";

const openPage = await serveFormPage();
const element = "<swipe-keyboard learn></swipe-keyboard>";
const formStart = `<form onsubmit="this.dataset.submitted = ''; return false">`;

test("the keys for a field", async (t) => {
  const { keyboardPage, page, keyboard, runWithBody, tapField, ...expectations } =
    await openPage(t);
  const { expectValue, expectFocus, expectResult } = expectations;
  const listTexts = async () =>
    (await keyboard.locator(".key[data-text]").allTextContents()).join("");
  const expectEnterLabel = (label: string) =>
    expectResult(() => page.locator('[data-action="enter"]').textContent(), label);
  const isSubmitted = async () => (await page.locator("[data-submitted]").count()) > 0;

  for (const [attributes, expectedKeys, text] of [
    ['type="password" inputmode="numeric"', "1234567890", "1240"],
    ['pattern="\\d{4}"', "1234567890", "0042"],
    ['type="number"', "123456789-0.", "-1.5"],
    ['inputmode="decimal"', "123456-789,0.", "3,50"],
    ['type="tel"', "(123)456-789+*0#", "+1(5)-0#"],
  ] as const) {
    await runWithBody(
      `${attributes} has a keypad`,
      `<input id="a" ${attributes}>${element}`,
      async () => {
        await tapField("#a");
        assert.equal(await listTexts(), expectedKeys);
        assert.equal(await keyboard.locator("[data-letter]").count(), 0);
        await keyboardPage.tapText(...text, "9");
        await keyboardPage.tap("backspace");
        await expectValue("#a", text);
      },
    );
  }

  await runWithBody(
    "addresses have their marks beside the letters",
    `<input id="a" type="email"><input id="b" type="url">${element}`,
    async () => {
      await tapField("#a");
      await keyboardPage.swipe("hello");
      await keyboardPage.tapText("@");
      await keyboardPage.swipe("world");
      await keyboardPage.tapText(".com");
      await expectValue("#a", "hello@world.com");
      await tapField("#b");
      await keyboardPage.tap("a");
      await keyboardPage.tapText(".com", "/");
      await expectValue("#b", "a.com/");
    },
  );

  await runWithBody(
    "an address has Latin letters in a language of another script",
    '<input id="a" type="email"><input id="b"><swipe-keyboard language="ru"></swipe-keyboard>',
    async () => {
      await tapField("#a");
      await keyboardPage.tap("q");
      await expectValue("#a", "q");
      await tapField("#b");
      await keyboardPage.tap("я");
      await expectValue("#b", "Я");
    },
  );

  for (const attributes of [
    'autocomplete="one-time-code"',
    'style="-webkit-text-security: disc"',
  ]) {
    await runWithBody(
      `${attributes} is a secret`,
      `<input id="a" ${attributes}>${element}`,
      async () => {
        await tapField("#a");
        await keyboardPage.swipe("secret");
        await keyboardPage.tap(..."teh", "space");
        await expectValue("#a", "secretteh ");
        await keyboardPage.swipe("word");
        await expectValue("#a", "secretteh word");
        await keyboardPage.waitForSuggestions();
        assert.equal(await page.locator(".suggestion, .live-region *").count(), 0);
        await keyboardPage.tap("enter");
        assert.deepEqual(await keyboard.evaluate((each: SwipeKeyboard) => each.learntWords()), []);
      },
    );
  }

  await runWithBody(
    "enter moves through a form's visible fields, and submits it only from the last",
    `${formStart}<input id="a"><input hidden><input disabled><input readonly>
      <span><template shadowrootmode="open"><input id="b" type="tel"></template></span>
      <select id="c"><option>1</select><input id="d"><input type="checkbox"><button>OK</button>
      </form><input>${element}`,
    async () => {
      await tapField("#a");
      await expectEnterLabel("Next");
      await keyboardPage.tap("enter");
      await expectFocus("#b");
      await page.locator('[data-page="keypad"]').waitFor();
      await keyboardPage.tap("enter");
      await expectFocus("#c");
      assert.equal(await isSubmitted(), false);
      await tapField("#d");
      await expectEnterLabel("Go");
      await keyboardPage.tap("enter");
      await expectResult(isSubmitted, true);
    },
  );

  await runWithBody(
    "enter puts the caret after the next field's text",
    `<form><input id="a"><input id="b" type="url" value="a"><input id="c" type="email" value="b">
      </form>${element}`,
    async () => {
      await tapField("#a");
      for (const [selector, expected] of [
        ["#b", "ax"],
        ["#c", "bx"],
      ] as const) {
        await keyboardPage.tap("enter", "x");
        await expectValue(selector, expected);
      }
    },
  );

  await runWithBody(
    "a field that is masked after it was added is a secret, even once it is revealed",
    `<input id="a">${element}`,
    async () => {
      const setMasking = (value: string) =>
        page.locator("#a").evaluate((input, masking) => {
          input.style.setProperty("-webkit-text-security", masking);
        }, value);
      await setMasking("disc");
      await tapField("#a");
      await setMasking("none");
      await keyboardPage.swipe("secret");
      await expectValue("#a", "secret");
      await keyboardPage.waitForSuggestions();
      assert.equal(await page.locator(".suggestion, .live-region *").count(), 0);
    },
  );

  for (const [hint, focusedId, submits] of [
    ["", "a", true],
    ["done", "a", true],
    ["next", "b", false],
  ] as const) {
    await runWithBody(
      `with a for attribute and enterkeyhint="${hint}", enter ${submits ? "submits" : "moves the focus"}`,
      `${formStart}<input id="a" enterkeyhint="${hint}"><input id="b"></form>
        <swipe-keyboard for="a"></swipe-keyboard>`,
      async () => {
        await tapField("#a");
        await keyboardPage.tap("enter");
        await expectResult(
          async () => [await page.evaluate(() => document.activeElement?.id), await isSubmitted()],
          [focusedId, submits],
        );
      },
    );
  }

  for (const [hint, label, focusedId, submits] of [
    ["enter", "", "b", true],
    ["next", "Next", "c", false],
    ["previous", "Previous", "a", false],
    ["done", "Done", "", false],
    ["go", "Go", "b", true],
    ["search", "Search", "b", true],
    ["send", "Send", "b", true],
  ] as const) {
    await runWithBody(
      `enterkeyhint="${hint}"`,
      `${formStart}<input id="a"><input id="b" enterkeyhint="${hint}"><input id="c"></form>${element}`,
      async () => {
        await tapField("#b");
        await expectEnterLabel(label);
        await page
          .getByRole("button", { name: label || "enter", exact: true })
          .and(page.locator(".key"))
          .tap();
        await expectResult(
          async () => [await page.evaluate(() => document.activeElement?.id), await isSubmitted()],
          [focusedId, submits],
        );
      },
    );
  }

  await runWithBody(
    "a canceled keydown prevents next, and done submits from the last field",
    `${formStart}<input id="a" onkeydown="return false"><input id="b" enterkeyhint="done"></form>${element}`,
    async () => {
      await tapField("#a");
      await keyboardPage.tap("enter", "x");
      await expectValue("#a", "X");
      await tapField("#b");
      await keyboardPage.tap("enter");
      await expectResult(isSubmitted, true);
    },
  );

  await runWithBody(
    "custom keys fire functionkey after earlier input",
    `<input id="a">${element}`,
    async () => {
      const scanKey = {
        action: "scan",
        text: "Scan",
        cx: 0.075,
        cy: 0.8333,
        rx: 0.075,
        ry: 0.1667,
      };
      await keyboard.evaluate(
        async (keyboard: SwipeKeyboard, layout) => {
          await keyboard.setLayout(layout);
          keyboard.customKeys = [{ action: "help", label: "?", name: "Help" }];
          keyboard.addEventListener("functionkey", ({ detail: { action, field } }) => {
            document.title = `${action} ${(field as HTMLInputElement).value}`;
          });
        },
        { ...qwerty, function_keys: [scanKey] },
      );
      await tapField("#a");
      await keyboardPage.swipe("hello");
      for (const name of ["Scan", "Help"]) {
        await page
          .getByRole("button", { name, exact: true })
          .and(page.locator("[data-action]"))
          .tap();
        await expectResult(() => page.title(), `${name.toLowerCase()} Hello`);
      }
      await expectFocus("#a");
      await assert.rejects(
        keyboard.evaluate((keyboard) => Reflect.set(keyboard, "customKeys", [{ action: "a" }])),
        /"customKeys\[0\].label" must be a non-empty string, got undefined/,
      );
    },
  );

  await runWithBody(
    "labels translate names and announcements",
    '<input id="a" enterkeyhint="next"><swipe-keyboard dock></swipe-keyboard>',
    async () => {
      await tapField("#a");
      await keyboard.evaluate((keyboard: SwipeKeyboard) => {
        keyboard.labels = {
          shift: "mayúsculas",
          space: "espacio",
          next: "Siguiente",
          hide: "Ocultar",
          keyboard: "Teclado {layout}",
          suggestions: "Sugerencias",
          corrected: "{replacement} en vez de {original}",
        };
      });
      for (const name of ["mayúsculas", "espacio", "Siguiente", "Ocultar", "backspace"])
        await page.getByRole("button", { name, exact: true }).waitFor();
      for (const name of ["Teclado QWERTY", "Sugerencias"])
        await page.getByRole("group", { name }).waitFor();
      await keyboardPage.tap(..."teh", "space");
      await page.getByText("The en vez de Teh").waitFor();
      await assert.rejects(
        keyboard.evaluate((keyboard) => Reflect.set(keyboard, "labels", { shfit: "" })),
        /"labels" has "shfit": expected some of shift, /,
      );
    },
  );
});
