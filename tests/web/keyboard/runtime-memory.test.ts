// A phone that cannot reserve ONNX Runtime's memory, as iOS 17 cannot reserve 4 GB of shared
// memory.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after, afterEach, test } from "node:test";
import { rootDirectory } from "../../../wasm/package/paths.ts";
import { launchChromium } from "../../support/chromium.ts";
import { KeyboardPage } from "../../support/keyboard-page.ts";
import { serveDirectory, subPath } from "../../support/site.ts";

const [browser, site] = await Promise.all([launchChromium(), serveDirectory("build/site")]);
after(() => Promise.all([browser.close(), site.close()]));
afterEach(() => {
  site.intercept = undefined;
});

const device = { hasTouch: true, isMobile: true, serviceWorkers: "block" };

/** Prefixes each worker's script with a limit on the pages of a shared memory. */
function limitSharedMemory(getMaxPageCount: (workerIndex: number) => number) {
  const workers = { count: 0 };
  site.intercept = ({ url = "" }, response) => {
    if (!/^(tools-)?worker.*\.js$/.test(basename(url))) return false;
    const prefix = `WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
      construct(Memory, [descriptor]) {
        if (descriptor.shared && descriptor.maximum > ${getMaxPageCount(workers.count++)}) {
          throw new RangeError("Out of memory");
        }
        return new Memory(descriptor);
      },
    });`;
    response.writeHead(200, { "Content-Type": "text/javascript", "Cache-Control": "no-store" });
    response.end(
      prefix + readFileSync(join(rootDirectory, "build/site", url.slice(subPath.length))),
    );
    return true;
  };
  return workers;
}

test("the runtime starts in the first worker where shared memory is limited to 512 MiB", async (t) => {
  const workers = limitSharedMemory(() => 8192);
  const keyboardPage = await KeyboardPage.open(t, browser, site.url, device);
  await keyboardPage.waitForEngine("neural");
  assert.equal(
    await keyboardPage.page.locator("swipe-keyboard").getAttribute("data-engine"),
    "neural",
  );
  assert.equal(workers.count, 1);
});

test("a worker whose runtime could not start is replaced", async (t) => {
  const workers = limitSharedMemory((workerIndex) => (workerIndex === 0 ? 0 : 8192));
  const keyboardPage = await KeyboardPage.open(t, browser, site.url, device);
  await keyboardPage.page.locator("swipe-keyboard[data-engine=neural][data-complete]").waitFor();
  await keyboardPage.swipe("hello");
  await keyboardPage.expectText("Hello");
  assert.equal(workers.count, 2);
});

test("restarts back off and stop, the template engine keeps working, and data-complete is set", async (t) => {
  const workers = limitSharedMemory(() => 0);
  const keyboardPage = await KeyboardPage.open(t, browser, site.url, device);
  const { page } = keyboardPage;
  await page.addInitScript(() => {
    const delays: number[] = [];
    const schedule = window.setTimeout;
    Object.assign(window, {
      delays,
      setTimeout(callback: () => void, delayMs = 0) {
        if (![500, 2000, 8000, 30_000].includes(delayMs)) return schedule(callback, delayMs);
        delays.push(delayMs);
        return schedule(callback, 50);
      },
    });
  });
  workers.count = 0;
  await page.reload();
  await page.locator("swipe-keyboard[data-engine=template][data-complete]").waitFor();
  await keyboardPage.expectStatus(/ONNX Runtime could not start/);
  assert.deepEqual(await page.evaluate("delays"), [500, 2000, 8000, 30_000]);

  const [workerCount, requestCount] = [workers.count, site.requests.length];
  await keyboardPage.swipe("hello", "world");
  await keyboardPage.expectText("Hello world");
  assert.equal(workers.count, workerCount);
  assert.deepEqual(
    site.requests.slice(requestCount).filter((path) => path.endsWith(".onnx")),
    [],
  );
});
