import assert from "node:assert/strict";
import { test } from "node:test";
import { serveEmbeddingPage } from "../../support/embedding-page.ts";
import { bundleReactField } from "../../support/react-field.ts";

const reactFieldSource = await bundleReactField();
const openPage = await serveEmbeddingPage();

const fieldTags = {
  textarea: '<textarea id="message"></textarea>',
  input: '<input id="message">',
  contenteditable: '<div id="message" contenteditable></div>',
};

test("editing gestures", async (t) => {
  const { keyboardPage, page, runSubtest, replaceField, expectValue, findSuggestion } =
    await openPage(t);
  const field = page.locator("#message");
  const undoButton = page.getByRole("button", { name: /^Undo/ });
  const [q, w, a] = await Promise.all([..."qwa"].map((key) => keyboardPage.getKeyCenter(key)));
  const [keyWidth, rowHeight] = [w.x - q.x, a.y - q.y];

  /** Touches a key and moves through `offsets`, in key pitches. The touch stays down. */
  async function startDrag(keyName: string, ...offsets: [number, number?][]): Promise<void> {
    const start = await keyboardPage.getKeyCenter(keyName);
    const events = [keyboardPage.dispatchTouch("touchStart", [start], 500)];
    for (const [dx, dy = 0] of offsets) {
      const point = { x: start.x + dx * keyWidth, y: start.y + dy * rowHeight };
      events.push(keyboardPage.dispatchTouch("touchMove", [point]));
    }
    await Promise.all(events);
  }
  const endDrag = () => keyboardPage.dispatchTouch("touchEnd", []);

  async function dragSpace(stepCount: number): Promise<void> {
    const distance = Math.sign(stepCount) * (0.65 + 0.3 * (Math.abs(stepCount) - 0.5));
    await startDrag("space", [distance / 2], [distance]);
    await endDrag();
  }
  const toWordOffset = (wordCount: number): [number] => [-0.75 * (wordCount + 0.5)];
  async function dragBackspace(wordCount: number): Promise<void> {
    await startDrag("backspace", toWordOffset(wordCount));
    await endDrag();
  }
  const expectSelection = (expected: string) =>
    page.waitForFunction((text) => String(getSelection()) === text, expected);

  async function mountField(kind: string, text: string): Promise<void> {
    if (kind.startsWith("React ")) {
      await page.evaluate(
        async ([source, tag]) => {
          const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
          (await import(url)).mountField(tag, "");
        },
        [reactFieldSource, kind.slice("React ".length)],
      );
    } else await replaceField(fieldTags[kind as keyof typeof fieldTags]);
    await field.fill(text);
  }

  for (const kind of [...Object.keys(fieldTags), "React input", "React textarea"]) {
    async function expectText(expected: string): Promise<void> {
      await expectValue(expected);
      if (kind.startsWith("React ")) assert.equal(await field.getAttribute("data-state"), expected);
    }

    await runSubtest(`${kind}: a drag on the space bar moves the caret by graphemes`, async () => {
      await mountField(kind, "ab👩‍👩‍👧e\u0301cd");
      await dragSpace(-4);
      await keyboardPage.tap("x");
      await expectText("abx👩‍👩‍👧e\u0301cd");
      await dragSpace(2);
      await keyboardPage.tap("y");
      await expectText("abx👩‍👩‍👧e\u0301ycd");
    });

    await runSubtest(`${kind}: a drag from backspace deletes words, with undo`, async () => {
      await mountField(kind, "It's late, isn't it? 😀");
      await startDrag("backspace", toWordOffset(4), toWordOffset(3));
      await expectSelection("isn't it? 😀");
      await endDrag();
      await expectText("It's late, ");
      await undoButton.tap();
      await keyboardPage.tap("period");
      await expectText("It's late, isn't it? 😀.");
      assert.equal(await undoButton.count(), 0);
    });

    await runSubtest(`${kind}: shift cycles the case of the word at the caret`, async () => {
      await mountField(kind, "ask McCoy now");
      await dragSpace(-6);
      for (const word of ["mccoy", "Mccoy", "MCCOY", "McCoy"]) {
        await keyboardPage.tap("shift");
        await expectText(`ask ${word} now`);
      }
      await keyboardPage.tap("x");
      await expectText("ask McCxoy now");
    });

    await runSubtest(`${kind}: a long press on the top row types a digit`, async () => {
      await mountField(kind, "");
      await startDrag("p");
      await page.getByRole("menuitem", { name: "0" }).waitFor();
      await keyboardPage.dispatchTouch("touchEnd", [], 500);
      await expectText("0");
    });
  }

  await runSubtest("in right-to-left text, the caret follows the finger", async () => {
    for (const kind of ["textarea", "contenteditable"]) {
      await mountField(kind, "שָׁלוֹם");
      await dragSpace(3);
      await dragSpace(-1);
      await keyboardPage.tap("period");
      await expectValue("שָׁל.וֹם");
    }
  });

  await runSubtest("a tap with a small movement is still a tap", async () => {
    await field.fill("one two");
    for (const key of ["backspace", "space"]) {
      await startDrag(key, [-0.55]);
      await endDrag();
    }
    await expectValue("one tw ");
  });

  await runSubtest("a drag waits for the swipe before it", async () => {
    await keyboardPage.swipe("hello", "world");
    await dragBackspace(1);
    await keyboardPage.swipe("people");
    await expectValue("Hello people");
  });

  await runSubtest("a deletion that returns, rises or is canceled deletes nothing", async () => {
    await field.fill("one two");
    await startDrag("backspace", toWordOffset(2), [0]);
    await endDrag();
    await startDrag("backspace", toWordOffset(2), [-3, -1.2], toWordOffset(2));
    await endDrag();
    await startDrag("backspace", toWordOffset(2));
    await expectSelection("one two");
    await keyboardPage.dispatchTouch("touchCancel", []);
    await keyboardPage.tap("s");
    await expectValue("one twos");
  });

  await runSubtest("a deletion that the page rejects restores the caret", async () => {
    await field.fill("one two");
    await field.evaluate((area) =>
      area.addEventListener("beforeinput", (event) => event.preventDefault(), { once: true }),
    );
    await dragBackspace(1);
    await keyboardPage.tap("s");
    await expectValue("one twos");
  });

  await runSubtest("undo restores the formatting and the lines of rich text", async () => {
    await mountField("contenteditable", "");
    const html = "<div>one <b>two</b></div><div>three</div><div><br></div>";
    await field.evaluate((host, markup) => {
      host.innerHTML = markup;
      getSelection()?.collapse(host.lastChild, 0);
    }, html);
    await dragBackspace(2);
    await expectValue("one ");
    await undoButton.tap();
    await undoButton.waitFor({ state: "detached" });
    assert.equal(await field.innerHTML(), html);
  });

  await runSubtest("undo in rich text keeps the words that were just typed", async () => {
    await mountField("contenteditable", "");
    await keyboardPage.swipe("hello", "world");
    await dragBackspace(1);
    await expectValue("Hello ");
    await undoButton.tap();
    await expectValue("Hello world");
  });

  await runSubtest("both drags work in an email input", async () => {
    await replaceField('<input id="message" type="email">');
    await field.fill("ann@example");
    await dragBackspace(1);
    await expectValue("ann@");
    await undoButton.tap();
    await dragSpace(-8);
    await keyboardPage.tap("a");
    await expectValue("anna@example");
  });

  await runSubtest("a password is deleted whole, and is neither shown nor recased", async () => {
    await replaceField('<input id="message" type="password">');
    await field.fill("open sesame");
    await keyboardPage.tap("shift", "x");
    await dragBackspace(1);
    await expectValue("");
    assert.doesNotMatch(await page.locator(".panel").innerHTML(), /sesame/);
    await undoButton.tap();
    await expectValue("open sesameX");
  });

  await runSubtest("a field scrolls to the caret", async () => {
    for (const [kind, text, axis] of [
      ["input", "a long line of words that does not fit in the input", "scrollLeft"],
      ["textarea", "line\n".repeat(20), "scrollTop"],
      ["contenteditable", "line\n".repeat(20), "scrollTop"],
    ] as const) {
      await mountField(kind, text);
      const initialScroll = await field.evaluate((control, property) => {
        control.style.cssText = "width: 80px; max-height: 40px; overflow: auto";
        control[property] = 10_000;
        return control[property];
      }, axis);
      await dragSpace(-14);
      await dragSpace(-14);
      await keyboardPage.waitForSuggestions();
      const scroll = await field.evaluate((control, property) => control[property], axis);
      assert.ok(scroll > 0 && scroll < initialScroll - 30, `${kind}: ${initialScroll}, ${scroll}`);
    }
  });

  await runSubtest("shift recases a selection, and keeps its formatting", async () => {
    await mountField("contenteditable", "");
    await field.evaluate((host) => {
      host.innerHTML = "new <i>york</i> city";
      getSelection()?.selectAllChildren(host);
    });
    await keyboardPage.tap("shift", "shift");
    await expectValue("NEW YORK CITY");
    assert.equal(await field.locator("i").textContent(), "YORK");
  });

  await runSubtest(
    "after a swipe, shift offers its cases and applies to the next word",
    async () => {
      await keyboardPage.swipe("hello", "world");
      await keyboardPage.tap("shift");
      await findSuggestion("WORLD").tap();
      await keyboardPage.swipe("people");
      await keyboardPage.tap("shift");
      await keyboardPage.swipe("music");
      await expectValue("Hello WORLD people Music");
    },
  );

  for (const [attributes, key, expected] of [
    [{ language: "fr" }, "e", ["É", "È", "Ê", "3"]],
    [{ language: "fa" }, "ض", ["۱", "1"]],
    [{ language: "el" }, "π", ["9", "0"]],
    [{ layout: "dvorak" }, "p", ["4"]],
  ] as const) {
    await runSubtest(
      `a long press on ${key} offers ${expected.join(" ")}`,
      async () => {
        await startDrag(key);
        await page.getByRole("menu").waitFor();
        const labels = await page.getByRole("menuitem").allTextContents();
        await keyboardPage.dispatchTouch("touchCancel", []);
        assert.deepEqual(labels.slice(0, expected.length), expected);
      },
      attributes,
    );
  }
});
