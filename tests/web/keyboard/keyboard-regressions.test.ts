// Regression tests for bugs that users have reported in other keyboards and in browsers.
import assert from "node:assert/strict";
import { test } from "node:test";
import type { SwipeKeyboard } from "anyswipe/keyboard";
import { serveEmbeddingPage } from "../../support/embedding-page.ts";
import { createRandomLayout, generateSwipe } from "../../support/swipes.ts";

const openPage = await serveEmbeddingPage();

test("reported bugs", async (t) => {
  const {
    keyboardPage,
    page,
    keyboard,
    setAttributes,
    runSubtest,
    findSuggestion,
    replaceField,
    expectValue,
  } = await openPage(t);

  await runSubtest("two-letter words on nearby keys start a swipe", async () => {
    await keyboardPage.swipe("we", "as");
    await expectValue("We as");
    await setAttributes({ language: "ru" });
    await keyboardPage.swipe("вы", "им");
    await expectValue("We as вы им");
  });

  await runSubtest("a slip from p to o is a tap", async () => {
    const [p, o] = [await keyboardPage.getKeyCenter("p"), await keyboardPage.getKeyCenter("o")];
    await keyboardPage.touchPath([p, { ...p, x: p.x + 0.58 * (o.x - p.x), t: 60 }]);
    await expectValue("P");
  });

  await runSubtest("swipes decode correctly after the one-handed board is moved", async () => {
    await setAttributes({ size: "70", position: "left" });
    await keyboardPage.swipe("hello");
    const left = await keyboardPage.getKeyCenter("q");
    await setAttributes({ size: "70", position: "right", style: "margin-top: 70px" });
    assert.ok((await keyboardPage.getKeyCenter("q")).x > left.x + 100);
    await keyboardPage.swipe("world");
    await expectValue("Hello world");
  });

  await runSubtest(
    "a swipe follows a board that moves under it, but not one that is resized",
    async () => {
      for (const [change, word] of [
        [{ size: "70" }, "world"],
        [{ size: "70", style: "margin-top: 70px" }, "people"],
      ] as const) {
        const start = (await keyboardPage.generateSwipePath(word)).slice(0, 15);
        await Promise.all(
          start.map((point, i) =>
            keyboardPage.dispatchTouch(i ? "touchMove" : "touchStart", [point]),
          ),
        );
        await setAttributes(change);
        const rest = (await keyboardPage.generateSwipePath(word)).slice(15);
        await Promise.all(rest.map((point) => keyboardPage.dispatchTouch("touchMove", [point])));
        await keyboardPage.dispatchTouch("touchEnd", []);
      }
      await expectValue("People");
    },
  );

  await runSubtest("a custom layout applies to the next swipe", async () => {
    await setAttributes({ layout: JSON.stringify(createRandomLayout(7)) });
    await page.getByRole("group", { name: "made-up-7" }).waitFor();
    await keyboardPage.swipe("people");
    await expectValue("People");
  });

  await runSubtest("leaving the board upward capitalizes the word", async () => {
    await keyboardPage.swipe("hello");
    const { keys } = await keyboardPage.getDisplayedKeys();
    const top = keys.find(({ letter }) => letter === "t");
    assert.ok(top);
    const above = { ...top, letter: "^", cy: top.cy - 4 * top.ry };
    const scaledKeys = [...keys, above].map((key) => ({
      ...key,
      cx: key.cx / 400,
      cy: key.cy / 400,
    }));
    for (const path of ["h^ouse", "music^"]) {
      await keyboardPage.touchPath(
        generateSwipe(path, { keys: scaledKeys }).map((p) => ({
          ...p,
          x: 400 * p.x,
          y: 400 * p.y,
        })),
      );
    }
    await expectValue("Hello House Music");
  });

  await runSubtest("a and I can be swiped, into the space bar", async () => {
    await keyboardPage.swipe("hello");
    const to = await keyboardPage.getKeyCenter("space");
    for (const letter of "ia") {
      const from = await keyboardPage.getKeyCenter(letter);
      const interpolatePoint = (i: number) => ({
        x: from.x + ((to.x - from.x) * i) / 12,
        y: from.y + ((to.y - from.y) * i) / 12,
        t: 16 * i,
      });
      await keyboardPage.touchPath(Array.from({ length: 13 }, (_, i) => interpolatePoint(i)));
    }
    await keyboardPage.tap("i", "space");
    await expectValue("Hello I a I ");
  });

  await runSubtest(
    "right-to-left text decodes and deletes, on a board that is not mirrored",
    async () => {
      const letters = [..."ضصثقفغعهخحشسیبلاتنمکظطزرذدپوجچ"];
      const keys = letters.map((letter, i) => ({
        letter,
        cx: ((i % 10) + 0.5) / 10,
        cy: (Math.floor(i / 10) + 0.5) / 3,
        rx: 0.05,
        ry: 1 / 6,
      }));
      await replaceField('<textarea id="message" dir="rtl"></textarea>');
      await setAttributes({ language: "ar", dir: "rtl", layout: JSON.stringify({ keys }) });
      await keyboard.evaluate((element: SwipeKeyboard) =>
        element.setLexicon("ar", new TextEncoder().encode("سلام\nکتاب\n")),
      );
      await page.locator('[data-letter="ض"]').waitFor();
      assert.ok(
        (await keyboardPage.getKeyCenter("ض")).x < (await keyboardPage.getKeyCenter("ح")).x,
      );
      await keyboardPage.swipe("سلام", "کتاب");
      await keyboardPage.tap("comma", "و", "ب", "backspace");
      await expectValue("سلام کتاب، و");
    },
  );

  await runSubtest("quick swipes and taps keep their order", async () => {
    const paths = [
      await keyboardPage.generateSwipePath("hello"),
      [await keyboardPage.getKeyCenter("comma")],
      await keyboardPage.generateSwipePath("world"),
      await keyboardPage.generateSwipePath("again"),
      [await keyboardPage.getKeyCenter("a")],
    ];
    await Promise.all(paths.map((path) => keyboardPage.touchPath(path)));
    await expectValue("Hello, world again a");
  });

  await runSubtest("backspace after a swipe offers its alternatives", async () => {
    await keyboardPage.swipe("good", "thing");
    await keyboardPage.tap("backspace");
    await expectValue("Good ");
    assert.equal(await findSuggestion("thing").count(), 0);
    const other = page.locator(".suggestion").first();
    const word = await other.textContent();
    await other.tap();
    await expectValue(`Good ${word}`);
  });

  await runSubtest("a second finger's tap waits for the swipe that began before it", async () => {
    const path = await keyboardPage.generateSwipePath("world");
    const thumb = { ...(await keyboardPage.getKeyCenter("period")), id: 1 };
    for (const [i, point] of path.entries()) {
      await keyboardPage.dispatchTouch(i === 0 ? "touchStart" : "touchMove", [point]);
      if (i !== path.length - 4) continue;
      await keyboardPage.dispatchTouch("touchStart", [point, thumb], 0);
      await keyboardPage.dispatchTouch("touchEnd", [thumb], 0);
    }
    await keyboardPage.dispatchTouch("touchEnd", []);
    await expectValue("World.");
  });

  await runSubtest(
    "the network runs in one worker, without the shared memory that iPhones lack",
    async () => {
      assert.equal(await page.evaluate(() => typeof SharedArrayBuffer), "undefined");
      assert.equal(await keyboard.getAttribute("data-engine"), "neural");
      // The worker that parsed the custom layouts above ends after it has been idle for 5 s.
      await page.workers()[1]?.waitForEvent("close", { timeout: 15_000 });
      assert.equal(page.workers().length, 1);
    },
  );

  await runSubtest(
    "the board disables touch actions, and a canceled touch types nothing",
    async () => {
      assert.equal(
        await page.locator(".board").evaluate((board) => getComputedStyle(board).touchAction),
        "none",
      );
      await keyboardPage.touchPath(await keyboardPage.generateSwipePath("world"), "touchCancel");
      await keyboardPage.swipe("hello");
      await expectValue("Hello");
    },
  );

  await runSubtest("30 to 240 samples a second give the same word", async () => {
    for (const sampleRateHz of [30, 120, 240])
      await keyboardPage.touchPath(await keyboardPage.generateSwipePath("people", sampleRateHz));
    await expectValue("People people people");
  });

  await runSubtest(
    "coalesced events without a pointer id or a target still make a swipe",
    async () => {
      await page.evaluate(() => {
        const original = PointerEvent.prototype.getCoalescedEvents;
        PointerEvent.prototype.getCoalescedEvents = function () {
          return original
            .call(this)
            .map(
              ({ clientX, clientY, timeStamp }) =>
                ({ clientX, clientY, timeStamp }) as PointerEvent,
            );
        };
      });
      await keyboardPage.swipe("world");
      await expectValue("World");
    },
  );

  await runSubtest("a browser without coalesced events can swipe", async () => {
    await page.evaluate(() => Reflect.deleteProperty(PointerEvent.prototype, "getCoalescedEvents"));
    for (const [i, point] of (await keyboardPage.generateSwipePath("world")).entries()) {
      await keyboardPage.dispatchTouch(i ? "touchMove" : "touchStart", [point]);
    }
    await keyboardPage.dispatchTouch("touchEnd", []);
    await expectValue("World");
  });
});
