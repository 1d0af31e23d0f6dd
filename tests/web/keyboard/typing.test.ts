import assert from "node:assert/strict";
import { test } from "node:test";
import { serveEmbeddingPage } from "../../support/embedding-page.ts";
import { loadRecordedSwipes, skipWithoutData } from "../../support/swipes.ts";

const openPage = await serveEmbeddingPage();

test("mouse swipes type words on QWERTY and on Dvorak", async (t) => {
  const { keyboardPage, setAttributes } = await openPage(t, {
    viewport: { width: 1280, height: 800 },
  });
  await keyboardPage.swipeByMouse("hello", "world");
  await setAttributes({ layout: "dvorak" });
  await keyboardPage.swipeByMouse("hello");
  await keyboardPage.expectText("Hello world hello");
});

test("typing", async (t) => {
  const { keyboardPage, page, runSubtest, findSuggestion, replaceField, expectValue } =
    await openPage(t);
  const { textArea } = keyboardPage;
  const moveCaret = (to: number) =>
    textArea.evaluate((area: HTMLTextAreaElement, at) => area.setSelectionRange(at, at), to);

  await t.test(
    "real swipes, replayed as touches, give their words",
    { skip: skipWithoutData },
    async () => {
      const swipes = loadRecordedSwipes(40);
      const misses: string[] = [];
      for (const { word, context, points } of swipes) {
        await textArea.fill(context);
        await keyboardPage.touchPath(await keyboardPage.toScreen(points));
        await page.waitForFunction(
          (before) => document.querySelector("textarea")?.value !== before,
          context,
        );
        const typed = (await textArea.inputValue()).slice(context.length).trim();
        if (typed.toLowerCase().replace("'", "") !== word.toLowerCase())
          misses.push(`${word}: ${typed}`);
      }
      assert.ok(misses.length <= 0.15 * swipes.length, misses.join(", "));
    },
  );

  await runSubtest(
    "spaces and capitals are automatic, and punctuation attaches to the word",
    async () => {
      await keyboardPage.swipe("hello");
      await keyboardPage.tap("comma", "a");
      await keyboardPage.swipe("small");
      await keyboardPage.tap("period");
      await keyboardPage.swipe("world");
      await keyboardPage.tap("space", "space", "o", "enter", "k");
      await expectValue("Hello, a small. World. O\nK");
    },
  );

  await runSubtest("shift and caps lock work with autocapitalize off", async () => {
    await replaceField('<textarea id="message" autocapitalize="off"></textarea>');
    await keyboardPage.tap("a", "shift", "b", "c", "comma", "shift", "shift");
    await keyboardPage.swipe("hello");
    await keyboardPage.tap("x", "shift", "y");
    await expectValue("aBc, HELLO Xy");
  });

  await runSubtest("backspace deletes a whole emoji, and repeats while held", async () => {
    await textArea.fill("abc👍🏽");
    await keyboardPage.tap("backspace");
    await expectValue("abc");
    await keyboardPage.dispatchTouch("touchStart", [await keyboardPage.getKeyCenter("backspace")]);
    await expectValue("");
    await keyboardPage.dispatchTouch("touchEnd", []);
  });

  await runSubtest("the caret in an earlier word shows its alternatives again", async () => {
    await keyboardPage.swipe("good", "thing");
    await expectValue("Good thing");
    const others = await page.locator(".suggestion").allTextContents();
    await keyboardPage.swipe("today");
    await expectValue("Good thing today");
    await moveCaret(0);
    await keyboardPage.swipe("very");
    await expectValue("Very Good thing today");
    await moveCaret(12);
    await findSuggestion("thing").waitFor();
    assert.deepEqual(await page.locator(".suggestion").allTextContents(), others);
    await findSuggestion(others[1] ?? "").tap();
    await expectValue(`Very Good ${others[1]} today`);
  });

  await runSubtest("a preview shows during the swipe, and types nothing", async () => {
    const path = await keyboardPage.generateSwipePath("world");
    await Promise.all(
      path.map((point, i) => keyboardPage.dispatchTouch(i ? "touchMove" : "touchStart", [point])),
    );
    await page.locator(".preview").getByText("World", { exact: true }).waitFor();
    await keyboardPage.dispatchTouch("touchCancel", []);
    await page.locator(".preview").waitFor({ state: "hidden" });
    await expectValue("");
  });

  await runSubtest("the symbol page types digits and symbols", async () => {
    await keyboardPage.swipe("hello");
    await keyboardPage.tap("symbols");
    await keyboardPage.tapText("(", "4", "2", ")", "!");
    await keyboardPage.tap("space", "a");
    await expectValue("Hello (42)! A");
  });

  await runSubtest(
    "a long press types the first variant, and sliding selects another",
    async () => {
      const e = await keyboardPage.getKeyCenter("e");
      for (const shift of [0, 40]) {
        await keyboardPage.dispatchTouch("touchStart", [e]);
        await page.getByRole("menu").waitFor();
        await keyboardPage.dispatchTouch("touchMove", [e], 500);
        const next = await page
          .getByRole("menuitem")
          .nth(shift ? 1 : 0)
          .textContent();
        const before = await textArea.inputValue();
        await keyboardPage.dispatchTouch("touchMove", [{ x: e.x + shift, y: e.y }]);
        await keyboardPage.dispatchTouch("touchEnd", []);
        await expectValue(before + next);
      }
      assert.equal(await textArea.inputValue(), "3é");
    },
  );

  await runSubtest("a swipe that starts with a long dwell is still a swipe", async () => {
    const path = await keyboardPage.generateSwipePath("something");
    await keyboardPage.dispatchTouch("touchStart", path.slice(0, 1));
    await page.getByRole("menu").waitFor();
    // The page is busy, so it receives all points at once. The path ends next to the menu.
    await Promise.all([
      page.evaluate(() => {
        for (const end = performance.now() + 300; performance.now() < end;);
      }),
      ...path.map((point, i) => keyboardPage.dispatchTouch("touchMove", [point], i ? 16 : 500)),
    ]);
    await keyboardPage.dispatchTouch("touchEnd", []);
    await expectValue("Something");
  });

  await runSubtest("a tapped word is completed", async () => {
    await keyboardPage.tap(..."tomorr");
    await findSuggestion("Tomorrow").tap();
    await keyboardPage.tap("a");
    await expectValue("Tomorrow a");
  });

  await runSubtest("space corrects, and backspace undoes that", async () => {
    await keyboardPage.tap(..."peoplr", "space");
    await expectValue("People ");
    await keyboardPage.tap("backspace");
    await expectValue("Peoplr");
    await keyboardPage.tap("space", "a");
    await expectValue("Peoplr a");
  });

  await runSubtest("nothing is corrected in a field with autocomplete off", async () => {
    await replaceField('<input id="message" autocomplete="off">');
    await keyboardPage.tap(..."peoplr", "space", "a");
    await expectValue("Peoplr a");
  });

  await runSubtest("swear words are offered only with the swearing attribute", async () => {
    await keyboardPage.swipe("fuck");
    await page.locator(".suggestion[aria-pressed=true]").waitFor();
    assert.equal(await findSuggestion("Fuck").count(), 0);
    await textArea.fill("");
    await page.locator("swipe-keyboard").evaluate((board) => board.toggleAttribute("swearing"));
    await keyboardPage.swipe("fuck");
    await findSuggestion("Fuck").waitFor();
  });
});
