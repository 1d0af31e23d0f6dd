import assert from "node:assert/strict";
import { test } from "node:test";
import type { SwipeKeyboard } from "anyswipe/keyboard";
import { serveEmbeddingPage } from "../../support/embedding-page.ts";

declare global {
  var decodes: { pendingCount: number; countSincePointerUp: number };
}

const openPage = await serveEmbeddingPage();

function countDecodes(): void {
  globalThis.decodes = { pendingCount: 0, countSincePointerUp: 0 };
  addEventListener("pointerup", () => Object.assign(decodes, { countSincePointerUp: 0 }), true);
  Worker.prototype.postMessage = new Proxy(Worker.prototype.postMessage, {
    apply(post, worker: Worker, [message]) {
      Reflect.apply(post, worker, [message]);
      if (message.call !== "decode") return;
      decodes.pendingCount++;
      decodes.countSincePointerUp++;
      worker.addEventListener("message", ({ data }) => {
        if (data.id === message.id) decodes.pendingCount--;
      });
    },
  });
}

test("the speculative decode of a swipe's last move", async (t) => {
  const { keyboardPage, page, keyboard, runSubtest, findSuggestion, expectValue } =
    await openPage(t);
  await page.evaluate(countDecodes);
  const countDecodesSincePointerUp = () => page.evaluate(() => decodes.countSincePointerUp);
  const drawWorld = async () => {
    const path = await keyboardPage.generateSwipePath("world");
    await Promise.all(
      path.map((point, i) => keyboardPage.dispatchTouch(i ? "touchMove" : "touchStart", [point])),
    );
    await page.waitForFunction(() => decodes.pendingCount === 0);
  };

  await runSubtest(
    "is reused, with its alternatives, if pointerup follows immediately",
    async () => {
      await drawWorld();
      await keyboardPage.dispatchTouch("touchEnd", []);
      await expectValue("World");
      await findSuggestion("World").waitFor();
      assert.ok((await page.locator(".suggestion").count()) > 1);
      assert.equal(await countDecodesSincePointerUp(), 0);
    },
  );

  const changes = {
    "a dwell": { change: async () => {}, pointerUpDelayMs: 300, text: "World" },
    "a change of the text": {
      change: () => keyboardPage.textArea.fill("The"),
      pointerUpDelayMs: 16,
      text: "The world",
    },
    "a change of the profile": {
      change: () =>
        keyboard.evaluate((element: SwipeKeyboard) => {
          element.profile = null;
        }),
      pointerUpDelayMs: 16,
      text: "World",
    },
  };
  for (const [name, { change, pointerUpDelayMs, text }] of Object.entries(changes)) {
    await runSubtest(`is not used after ${name}`, async () => {
      await drawWorld();
      await change();
      await keyboardPage.dispatchTouch("touchEnd", [], pointerUpDelayMs);
      await expectValue(text);
      assert.equal(await countDecodesSincePointerUp(), 1);
    });
  }
});
