// Revision of the previous word, and next words, in the keyboard element.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { SwipeKeyboard } from "anyswipe/keyboard";
import { serveEmbeddingPage } from "../../support/embedding-page.ts";

const openPage = await serveEmbeddingPage();

test("revision", async (t) => {
  const { keyboardPage, page, keyboard, runSubtest, findSuggestion, replaceField, expectValue } =
    await openPage(t);
  const undoButton = page.getByRole("button", { name: "Undo: change Well back to We'll" });
  async function swipeFirstWord(): Promise<void> {
    await keyboardPage.swipe("well");
    await expectValue("We'll");
  }
  async function swipeRevisedPair(): Promise<void> {
    await swipeFirstWord();
    await keyboardPage.swipe("done");
    await expectValue("Well done");
  }
  /** The period is typed after any revision, since inputs are applied in order. */
  async function expectNoRevision(expected: string, nextWord = "done"): Promise<void> {
    await keyboardPage.swipe(nextWord);
    await keyboardPage.tap("period");
    await expectValue(expected);
  }

  await runSubtest("follows the new word, and is shown and announced", async () => {
    const values = await page.evaluateHandle(() => {
      const values: string[] = [];
      const field = document.querySelector("textarea");
      field?.addEventListener("input", () => values.push(field.value));
      return values;
    });
    await swipeRevisedPair();
    assert.deepEqual(await values.jsonValue(), ["We'll", "We'll done", "Well done"]);
    await undoButton.waitFor();
    assert.equal(await page.locator(".live-region").textContent(), "We'll corrected to Well, done");
  });

  const undoMethods = {
    backspace: () => keyboardPage.tap("backspace"),
    "the bar": () => undoButton.tap(),
    "the browser's undo": () => page.keyboard.press("Control+z"),
  };
  for (const field of ["textarea", "div contenteditable"]) {
    for (const [name, undo] of Object.entries(undoMethods)) {
      await runSubtest(`is undone by ${name} in a ${field}, and is not redone`, async () => {
        await replaceField(`<${field} id="message"></${field.split(" ")[0]}>`);
        await swipeRevisedPair();
        await undo();
        await expectValue("We'll done");
        await undoButton.waitFor({ state: "detached" });
        await keyboardPage.tap("backspace");
        await expectNoRevision("We'll done.");
      });
    }
  }

  await runSubtest("works across a tapped space, and keeps quick inputs in order", async () => {
    const paths = [
      await keyboardPage.generateSwipePath("well"),
      [await keyboardPage.getKeyCenter("space")],
      await keyboardPage.generateSwipePath("done"),
      await keyboardPage.generateSwipePath("there"),
      [await keyboardPage.getKeyCenter("period")],
    ];
    await Promise.all(paths.map((path) => keyboardPage.touchPath(path)));
    await expectValue("Well done there.");
    await keyboardPage.textArea.evaluate((field: HTMLTextAreaElement) =>
      field.setSelectionRange(2, 2),
    );
    await findSuggestion("We'll").tap();
    await expectValue("We'll done there.");
  });

  await runSubtest("leaves a tapped word", async () => {
    await keyboardPage.tap(..."well", "space");
    await expectNoRevision("Well be.", "be");
  });

  await runSubtest("leaves a picked word", async () => {
    await swipeFirstWord();
    await findSuggestion("We'll").tap();
    await expectNoRevision("We'll done.");
  });

  await runSubtest("leaves an edited word", async () => {
    await swipeFirstWord();
    await keyboardPage.tap("space", "backspace", "backspace");
    await page.keyboard.type("l");
    await expectNoRevision("We'll done.");
  });

  await runSubtest("leaves a word that the caret has left", async () => {
    await swipeFirstWord();
    for (const key of ["Home", "End"]) {
      await page.keyboard.press(key);
      await keyboardPage.waitForSuggestions();
    }
    await expectNoRevision("We'll done.");
  });

  await runSubtest("is disabled by autocorrect=off", async () => {
    await replaceField('<textarea id="message" autocorrect="off"></textarea>');
    await swipeFirstWord();
    await expectNoRevision("We'll done.");
  });

  for (const [undoKeys, expected] of [
    [[], ["done", "well"]],
    [["backspace"], ["done", "we'll"]],
  ] as const) {
    await runSubtest(
      `learns the final words: ${expected}`,
      async () => {
        await keyboard.evaluate((element: SwipeKeyboard) => {
          element.profile = null;
        });
        await swipeRevisedPair();
        await keyboardPage.tap(...undoKeys, "enter");
        await page.waitForFunction(() =>
          document.querySelector("swipe-keyboard")?.profile?.includes('"done"'),
        );
        const learned = await keyboard.evaluate((element: SwipeKeyboard) => element.learntWords());
        assert.deepEqual(learned.map(({ word }) => word).sort(), expected);
      },
      { learn: "" },
    );
  }
});

test("next words", async (t) => {
  const { keyboardPage, page, runSubtest, findSuggestion, replaceField, expectValue } =
    await openPage(t);
  const suggestions = page.locator(".suggestion");

  await runSubtest("follow a space, and each other", async () => {
    await keyboardPage.tap(..."thank", "space");
    await findSuggestion("you").tap();
    await expectValue("Thank you");
    await findSuggestion("for").tap();
    await expectValue("Thank you for");
    await keyboardPage.tap("backspace");
    await expectValue("Thank you ");
  });

  await runSubtest("are spaced and capitalized after a period", async () => {
    await keyboardPage.tap(..."yes", "period");
    await expectValue("Yes.");
    const word = (await suggestions.first().textContent()) ?? "";
    assert.match(word, /^\p{Lu}/u);
    await suggestions.first().tap();
    await keyboardPage.tap("a");
    await expectValue(`Yes. ${word} a`);
  });

  for (const attribute of ['type="password"', 'type="email"', 'autocomplete="off"']) {
    await runSubtest(`are not offered in an input with ${attribute}`, async () => {
      await suggestions.first().waitFor();
      await replaceField(`<input id="message" ${attribute}>`);
      await suggestions.first().waitFor({ state: "detached" });
      await keyboardPage.tap("a", "space");
      await keyboardPage.waitForSuggestions();
      assert.equal(await suggestions.count(), 0);
    });
  }
});
