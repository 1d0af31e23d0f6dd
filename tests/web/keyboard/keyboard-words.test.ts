// Word termination, autocorrection and learning in the keyboard element.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { SwipeKeyboard } from "anyswipe/keyboard";
import { serveEmbeddingPage } from "../../support/embedding-page.ts";

const openPage = await serveEmbeddingPage();

test("tapped words", async (t) => {
  const { keyboardPage, page, keyboard, runSubtest, findSuggestion, replaceField, expectValue } =
    await openPage(t);
  const { textArea } = keyboardPage;
  const getLearnedWords = () =>
    keyboard.evaluate(async (element: SwipeKeyboard) =>
      (await element.learntWords()).map(({ word }) => word).sort(),
    );
  async function expectLearnedWords(expected: string[]): Promise<void> {
    await page
      .waitForFunction((words) => {
        const profile = document.querySelector("swipe-keyboard")?.profile ?? "{}";
        const uses: [string, number][] = JSON.parse(profile).vocabulary?.words ?? [];
        return String(uses.map(([word]) => word).sort()) === String(words);
      }, expected)
      .catch(() => {});
    assert.deepEqual(await getLearnedWords(), expected);
  }
  const runWithLearning = (name: string, body: () => Promise<void>) =>
    runSubtest(
      name,
      async () => {
        await keyboard.evaluate((element: SwipeKeyboard) => {
          element.profile = null;
        });
        await body();
      },
      { learn: "" },
    );
  async function tapSymbol(symbol: string): Promise<void> {
    await keyboardPage.tap("symbols");
    await keyboardPage.tapText(symbol);
    await keyboardPage.tap("letters");
  }
  const tapOutside = () => page.getByRole("heading").tap();

  await runWithLearning("are corrected by a mark, a swipe or enter, and not learned", async () => {
    await keyboardPage.tap(..."teh", "period", "space", ..."recieve");
    await keyboardPage.swipe("mail");
    await keyboardPage.tap(..."peoplr", "comma", "space", ..."wprld");
    await tapSymbol("?");
    await keyboardPage.tap("space", ..."teh", "enter");
    await expectValue("The. Receive mail people, world? The\n");
    await expectLearnedWords(["mail"]);
  });

  await runSubtest("are corrected before enter submits them", async () => {
    await replaceField('<input id="message">');
    const input = page.locator("#message");
    await input.evaluate((field: HTMLInputElement) => {
      field.onkeydown = () => field.setAttribute("data-submitted", field.value);
    });
    await keyboardPage.tap(..."teh", "enter");
    await page.locator("[data-submitted=The]").waitFor();
  });

  await runWithLearning("are restored by backspace after a mark, and then learned", async () => {
    await keyboardPage.tap(..."peoplr", "period");
    await expectValue("People.");
    await keyboardPage.tap("backspace", "period", "enter");
    await expectValue("Peoplr.\n");
    await expectLearnedWords(["Peoplr"]);
  });

  await runSubtest(
    "are offered in their original spelling after a swipe has corrected them",
    async () => {
      await keyboardPage.tap(..."recieve");
      await keyboardPage.swipe("mail");
      await expectValue("Receive mail");
      await textArea.evaluate((area: HTMLTextAreaElement) => area.setSelectionRange(3, 3));
      await findSuggestion("Recieve").tap();
      await expectValue("Recieve mail");
    },
  );

  await runSubtest("are not corrected in a URL, an email address or an abbreviation", async () => {
    await keyboardPage.tap(..."at", "space", ..."teh", "period", ..."org", "space");
    await keyboardPage.tap("i", "period", "e", "period", "space", ..."teh");
    await tapSymbol("@");
    await expectValue("At teh.org i.e. teh@");
  });

  await runSubtest("include the pronoun I before a mark", async () => {
    await keyboardPage.tap(..."so", "space", "i", "comma", "space", "i", "period");
    await expectValue("So I, I.");
  });

  await runWithLearning("are not learned if they are typos and autocorrect is off", async () => {
    await replaceField('<textarea id="message" autocorrect="off"></textarea>');
    await keyboardPage.tap(..."teh", "space", ..."quixtrop", "space", ..."peoplr");
    await expectValue("Teh quixtrop peoplr");
    await tapOutside();
    await expectLearnedWords(["quixtrop"]);
  });

  await runWithLearning("are learned before a Send button clears the field", async () => {
    await page.getByRole("heading").evaluate((heading: HTMLElement) => {
      heading.onpointerdown = () => {
        Object.assign(document.querySelector("textarea") ?? {}, { value: "" });
        heading.onpointerdown = null;
      };
    });
    await keyboardPage.swipe("hello");
    await keyboardPage.tap("shift", ..."quenbrix");
    await expectValue("Hello Quenbrix");
    await tapOutside();
    await expectValue("");
    await expectLearnedWords(["Quenbrix", "hello"]);
  });

  await runWithLearning("are forgotten if they were incomplete at an interruption", async () => {
    await keyboardPage.tap(..."quenb");
    await expectValue("Quenb");
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await expectLearnedWords(["Quenb"]);
    await keyboardPage.tap(..."rix", "enter");
    await expectLearnedWords(["Quenbrix"]);
  });

  await runWithLearning("are saved in one profilechange if they are learned together", async () => {
    await keyboardPage.swipe("hello", "world", "again");
    await expectValue("Hello world again");
    await keyboard.evaluate((element: SwipeKeyboard) => {
      element.addEventListener("profilechange", () => {
        element.dataset.changeCount = String(Number(element.dataset.changeCount ?? 0) + 1);
      });
      document.dispatchEvent(new Event("visibilitychange"));
    });
    await expectLearnedWords(["again", "hello", "world"]);
    assert.equal(await keyboard.getAttribute("data-change-count"), "1");
  });

  await runWithLearning("keep the capital of a name, and not that of a sentence", async () => {
    await keyboardPage.tap(
      ..."quenbrix",
      "space",
      ..."is",
      "space",
      "shift",
      ..."tamsyn",
      "period",
    );
    // The lexicon has "table" in lower case only, so the context model cannot select a capital.
    await keyboardPage.tap("space", ..."will", "space", "shift", ..."table", "enter");
    await expectValue("Quenbrix is Tamsyn. Will Table\n");
    await textArea.fill("Ask");
    await keyboardPage.swipe("quenbrix", "tamsyn", "table");
    await expectValue("Ask Quenbrix Tamsyn table");
    assert.ok((await getLearnedWords()).includes("will"));
  });
});

test("swipes and marks", async (t) => {
  const {
    keyboardPage,
    page,
    setAttributes,
    runSubtest,
    findSuggestion,
    replaceField,
    expectValue,
  } = await openPage(t);
  const { textArea } = keyboardPage;
  async function fillAndSelect(text: string, start: number, end = start): Promise<void> {
    await textArea.fill(text);
    await textArea.evaluate(
      (area: HTMLTextAreaElement, range) => area.setSelectionRange(range.start, range.end),
      { start, end },
    );
  }

  await runSubtest("a mark replaces the space before it", async () => {
    await keyboardPage.swipe("see", "you", "soon", "again");
    await keyboardPage.tap("backspace", "period");
    await expectValue("See you soon.");
    await keyboardPage.swipe("hello");
    await keyboardPage.tap("space", "comma", "a", "space", "comma");
    await expectValue("See you soon. Hello, a,");
  });

  await runSubtest("a mark leaves the space if it is deleted and typed again", async () => {
    await keyboardPage.swipe("use");
    await keyboardPage.tap("space", "period", "backspace", "period", ..."net");
    await expectValue("Use .net");
  });

  await runSubtest(
    "a mark leaves a space that separates two words, or that is in a password",
    async () => {
      await fillAndSelect("one two", 4);
      await keyboardPage.tap("comma");
      await expectValue("one ,two");
      await replaceField('<input id="message" type="password">');
      await keyboardPage.tap("a", "space", "period");
      await expectValue("a .");
    },
  );

  await runSubtest("a swipe replaces the word that the caret is inside", async () => {
    for (const [text, start, end, expected] of [
      ["Their dog", 2, 2, "World dog"],
      ["the well-known dog", 11, 11, "the well-world dog"],
      ["a don't b", 6, 6, "a world b"],
      ["a their b", 2, 4, "a world b"],
      ["a their b", 2, 2, "a world their b"],
      ["a their b", 7, 7, "a their world b"],
      ["a their b", 4, 4, "a world b"],
    ] as const) {
      await fillAndSelect(text, start, end);
      await keyboardPage.swipe("world");
      await expectValue(expected);
    }
    await findSuggestion("their").tap();
    await expectValue("a their b");
  });

  await runSubtest("a swipe replaces a word in contenteditable, and after an elision", async () => {
    await replaceField('<div id="message" contenteditable>a their b</div>');
    await page.locator("#message").evaluate((div) => getSelection()?.collapse(div.firstChild, 4));
    await keyboardPage.swipe("world");
    await expectValue("a world b");
    await replaceField('<textarea id="message"></textarea>');
    await setAttributes({ language: "fr" });
    await fillAndSelect("de l'animal", 8);
    await keyboardPage.swipe("enfant");
    await expectValue("de l'enfant");
  });

  await runSubtest("a drag from a function key types and deletes nothing", async () => {
    await textArea.fill("Text");
    for (const [from, to] of [
      ["backspace", "i"], // a level drag from backspace deletes words
      ["shift", "h"],
      ["space", "t"],
      ["enter", "g"],
      ["comma", "o"],
    ] as const) {
      const [start, end] = [
        await keyboardPage.getKeyCenter(from),
        await keyboardPage.getKeyCenter(to),
      ];
      await keyboardPage.touchPath(
        Array.from({ length: 11 }, (_, index) => ({
          x: start.x + ((end.x - start.x) * index) / 10,
          y: start.y + ((end.y - start.y) * index) / 10,
          t: 16 * index,
        })),
      );
    }
    await keyboardPage.swipe("world");
    await expectValue("Text world");
  });
});
