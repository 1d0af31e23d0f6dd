import assert from "node:assert/strict";
import { test } from "node:test";
import type { SwipeKeyboard } from "anyswipe/keyboard";
import { serveEmbeddingPage } from "../../support/embedding-page.ts";

const openPage = await serveEmbeddingPage({ "words.txt": "zorblat\nquux\n" });

test("the element's module can be imported without a DOM", async () => {
  assert.equal(typeof (await import("anyswipe/keyboard")).SwipeKeyboard, "function");
});

test("text fields", async (t) => {
  const { keyboardPage, page, keyboard, setAttributes, runSubtest, replaceField, expectValue } =
    await openPage(t);
  const field = page.locator("#message");

  await runSubtest(
    "each edit fires one cancelable beforeinput and one input, and blur fires change",
    async () => {
      await field.evaluate((area: HTMLTextAreaElement) => {
        for (const type of ["beforeinput", "input", "change"]) {
          area.addEventListener(type, (event) => {
            const { data } = event as InputEvent;
            area.title += `${type}:${data ?? ""} `;
            if (data?.includes("x")) event.preventDefault();
          });
        }
      });
      await keyboardPage.swipe("hello");
      await keyboardPage.tap("x");
      await expectValue("Hello");
      await field.blur();
      assert.equal(
        await field.getAttribute("title"),
        "beforeinput:Hello input:Hello beforeinput: x change: ",
      );
    },
  );

  await runSubtest(
    "a controlled input, which ignores values set by script, sees each edit",
    async () => {
      await field.evaluate((area: HTMLTextAreaElement) => {
        const { get, set } =
          Object.getOwnPropertyDescriptor(HTMLTextAreaElement.prototype, "value") ?? {};
        let tracked = "";
        Object.defineProperty(area, "value", {
          get,
          set(value) {
            tracked = value;
            set?.call(area, value);
          },
        });
        area.oninput = () => {
          if (area.value !== tracked) area.value = area.value.toUpperCase();
        };
      });
      await keyboardPage.swipe("hello", "world");
      await expectValue("HELLO WORLD");
    },
  );

  await runSubtest("Ctrl+Z undoes a word", async () => {
    await keyboardPage.swipe("hello", "world");
    await expectValue("Hello world");
    await page.keyboard.press("Control+z");
    await expectValue("Hello");
  });

  await runSubtest("contenteditable keeps its markup", async () => {
    await replaceField('<div id="message" contenteditable><b>Oh</b></div>');
    await page.keyboard.press("End");
    await keyboardPage.swipe("hello", "mountain");
    await keyboardPage.tap("backspace");
    await keyboardPage.swipe("world");
    await keyboardPage.tap("enter");
    await keyboardPage.swipe("again");
    await keyboardPage.tap("space", "a", "b", "backspace");
    await expectValue("Oh hello world\nAgain a");
    assert.match(await field.innerHTML(), /^<b>Oh/);
  });

  await runSubtest("an email address gets no spaces or capitals", async () => {
    await replaceField('<input id="message" type="email">');
    await keyboardPage.swipe("hello");
    await keyboardPage.tap("symbols");
    await keyboardPage.tapText("@");
    await keyboardPage.tap("letters");
    await keyboardPage.swipe("mountain");
    await keyboardPage.tap("backspace");
    await keyboardPage.swipe("world");
    await keyboardPage.tap("period", "i", "o", "o", "backspace");
    await expectValue("hello@world.io");
  });

  await runSubtest("a number input opens the symbol page", async () => {
    await replaceField('<input id="message" type="number">');
    await keyboardPage.tapText("1", ".", "5", "7");
    await keyboardPage.tap("backspace");
    await expectValue("1.5");
  });

  await runSubtest(
    "a password is not suggested, announced or learned, even when shown",
    async () => {
      await replaceField('<input id="message" type="password">');
      await keyboardPage.tap("p");
      await field.evaluate((input) => input.setAttribute("type", "text"));
      await keyboardPage.swipe("secret");
      await expectValue("psecret");
      assert.equal(await page.locator(".suggestion").count(), 0);
      assert.doesNotMatch((await page.locator(".live-region").textContent()) ?? "", /secret/);
      await keyboardPage.tap("enter");
      assert.deepEqual(
        await keyboard.evaluate((element: SwipeKeyboard) => element.learntWords()),
        [],
      );
    },
    { learn: "" },
  );

  await runSubtest(
    "a learned word is listed, never corrected, and can be forgotten",
    async () => {
      const listLearnedWords = () =>
        keyboard.evaluate(async (element: SwipeKeyboard) =>
          (await element.learntWords()).map(({ word }) => word),
        );
      await keyboardPage.tap(..."peoplr", "space", "backspace", "space", ..."peoplr", "space", "a");
      await expectValue("Peoplr peoplr a");
      assert.deepEqual(await listLearnedWords(), ["peoplr"]);
      await keyboard.evaluate((element: SwipeKeyboard) => element.forget("peoplr"));
      assert.deepEqual(await listLearnedWords(), []);
    },
    { learn: "" },
  );

  await runSubtest(
    "a custom lexicon stays in use after setLexicon and setModel fail",
    async () => {
      await assert.rejects(
        keyboard.evaluate((element: SwipeKeyboard) => element.setLexicon("tlh", "nowhere")),
        /404/,
      );
      await assert.rejects(
        keyboard.evaluate((element: SwipeKeyboard) => element.setModel("nowhere")),
        /404/,
      );
      await keyboardPage.swipe("zorblat");
      await expectValue("Zorblat");
    },
    { language: "tlh", lexicon: "words.txt" },
  );

  await runSubtest(
    "French selects AZERTY, joins elisions and inserts narrow spaces",
    async () => {
      assert.equal(await page.locator("[data-letter]").first().textContent(), "a");
      await keyboardPage.tap("l", "symbols");
      await keyboardPage.tapText("'");
      await keyboardPage.swipe("quux");
      await keyboardPage.tap("symbols");
      await keyboardPage.tapText("?");
      await keyboardPage.tap("letters");
      await keyboardPage.swipe("zorblat");
      await expectValue("L'quux\u202f? Zorblat");
    },
    { language: "fr", lexicon: "words.txt" },
  );

  await runSubtest("a terminated worker is replaced, and the swipe is retried", async () => {
    const [worker] = page.workers();
    assert.ok(worker);
    await keyboardPage.waitForEngine("neural");
    await Promise.all([
      worker.waitForEvent("close"),
      worker.evaluate(() => void setTimeout(close)),
    ]);
    await keyboardPage.swipe("hello");
    await expectValue("Hello");
  });

  await runSubtest("a worker failure is not reported as an invalid profile", async () => {
    const [worker] = page.workers();
    assert.ok(worker);
    await Promise.all([
      worker.waitForEvent("close"),
      worker.evaluate(() => void setTimeout(close)),
    ]);
    await Promise.all([
      page.waitForEvent("worker"),
      page.evaluate(() =>
        Object.assign(document.querySelector("swipe-keyboard"), { profile: null }),
      ),
    ]);
  });

  await runSubtest("two keyboards from two imports each type into their own field", async () => {
    await page.addScriptTag({ url: "keyboard.js?again", type: "module" });
    await setAttributes({});
    await page.locator("main").evaluate((main) => {
      main.insertAdjacentHTML(
        "beforeend",
        '<input id="other"><swipe-keyboard for="other" layout="azerty">',
      );
    });
    await page.locator("[for=other] [data-letter=z]").tap();
    await keyboardPage.tap("b");
    await expectValue("B");
    assert.equal(await page.locator("#other").inputValue(), "Z");
  });
});
