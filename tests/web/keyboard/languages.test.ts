// Several languages at once, extra words, and the typing rules of each script, in the element.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { SwipeKeyboard } from "anyswipe/keyboard";
import { serveEmbeddingPage } from "../../support/embedding-page.ts";

const openPage = await serveEmbeddingPage();

test("several languages", async (t) => {
  const { keyboardPage, page, keyboard, runSubtest, expectValue } = await openPage(t);
  const getLanguages = () =>
    keyboard.evaluate((element: SwipeKeyboard) => [
      element.currentLanguage,
      element.currentLanguages,
    ]);

  await runSubtest(
    "are swiped in one sentence, with extra words",
    async () => {
      await keyboard.evaluate((element: SwipeKeyboard) => {
        element.extraWords = ["Quorbix", "King's Cross"];
      });
      await keyboardPage.swipe("nosotros", "usamos", "quorbix", "through", "kingscross");
      await expectValue("Nosotros usamos Quorbix through King's Cross");
      await page.locator('[data-letter="ñ"]').waitFor();
    },
    { language: "es en" },
  );

  await runSubtest(
    "stay when the layout changes",
    async () => {
      assert.deepEqual(await getLanguages(), ["ru", ["ru", "en"]]);
      await keyboardPage.swipe("привет");
      await keyboard.evaluate((element: SwipeKeyboard) => element.setLayout("azerty"));
      await keyboardPage.swipe("through");
      await expectValue("Привет through");
      assert.deepEqual(await getLanguages(), ["en", ["ru", "en"]]);
    },
    { language: "ru en-GB en-US", layout: "jcuken" },
  );

  await runSubtest(
    "an invalid extra word is reported, and does not prevent typing",
    async () => {
      await keyboard.evaluate((element: SwipeKeyboard) => {
        element.extraWords = ["x".repeat(65)];
      });
      await keyboardPage.expectStatus(/64/);
      await keyboardPage.swipe("hello");
      await expectValue("Hello");
    },
    { layout: "qwerty" },
  );
});

test("scripts and punctuation", async (t) => {
  const { keyboardPage, page, runSubtest, replaceField, expectValue } = await openPage(t);
  const runInLanguage = (language: string, name: string, body: () => Promise<void>) =>
    runSubtest(`${language}: ${name}`, body, { language });
  /** Taps letters, and the keys of the symbol page for other characters. */
  async function tapCharacters(text: string): Promise<void> {
    for (const character of text) {
      if (character === " ") await keyboardPage.tap("space");
      else if (/[\p{L}\p{M}]/u.test(character)) await keyboardPage.tap(character);
      else {
        await keyboardPage.tap("symbols");
        await keyboardPage.tapText(character);
        if (await page.locator('[data-page="symbols"]').count()) await keyboardPage.tap("letters");
      }
    }
  }

  await runInLanguage("ko", "tapped jamo compose, and backspace removes one", async () => {
    await tapCharacters("ㅎㅏㄴㄱㅡㄹ");
    await expectValue("한글");
    await keyboardPage.tap("backspace");
    await expectValue("한그");
    await keyboardPage.tap("space", "ㅇ", "ㅣ", "shift", "ㅅ", "ㅇ", "ㅓ");
    await page.waitForFunction(() => document.querySelector("textarea")?.value.endsWith(" 있어"));
  });

  await runInLanguage("ko", "a tapped jamo does not join a swiped word", async () => {
    await keyboardPage.swipe("ㅎㅏㄱㄱㅛ");
    await tapCharacters("ㄱㅏ");
    await expectValue("학교 가");
  });

  await runInLanguage(
    "hi",
    "vowel signs are inside words, and a danda ends a sentence",
    async () => {
      await keyboardPage.tap(..."भारत", "space", "space", "ा", "प", "period");
      await expectValue("भारत। आप।");
      await replaceField('<input id="message" type="url">');
      await keyboardPage.tap("period");
      await expectValue(".");
    },
  );

  await runInLanguage("ar", "marks attach to their word, and shift has no effect", async () => {
    await keyboardPage.tap("shift", ..."نعم", "space", "comma");
    await keyboardPage.swipe("كيف");
    await tapCharacters("؟");
    await expectValue("نعم، كيف؟");
    assert.equal(await page.locator(".shifted").count(), 0);
  });

  await runInLanguage("el", "a semicolon is a question mark", async () => {
    await tapCharacters("τι; και· και");
    await expectValue("Τι; Και· και");
  });

  await runInLanguage("fr", "elisions and hyphenated words are not corrected", async () => {
    await tapCharacters("j'attends un rendez-vous? oui");
    await expectValue("J'attends un rendez-vous\u202f? Oui");
  });

  await runInLanguage("vi", "a long press offers every accented letter", async () => {
    await keyboardPage.dispatchTouch("touchStart", [await keyboardPage.getKeyCenter("a")]);
    const box = await page.getByRole("menuitem", { name: "ặ" }).boundingBox();
    assert.ok(box);
    assert.ok((await page.getByRole("menuitem").count()) >= 15);
    const center = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    await keyboardPage.dispatchTouch("touchMove", [center], 600);
    await keyboardPage.dispatchTouch("touchEnd", []);
    await expectValue("Ặ");
  });
});
