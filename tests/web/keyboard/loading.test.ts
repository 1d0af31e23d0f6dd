import assert from "node:assert/strict";
import { after, afterEach, test } from "node:test";
import { launchChromium } from "../../support/chromium.ts";
import { KeyboardPage } from "../../support/keyboard-page.ts";
import { serveDirectory, subPath } from "../../support/site.ts";

const [browser, site] = await Promise.all([launchChromium(), serveDirectory("build/site")]);
after(() => Promise.all([browser.close(), site.close()]));
afterEach(() => {
  site.intercept = undefined;
});

test("the site works under a sub-path and makes no cross-origin requests", async (t) => {
  const keyboardPage = await KeyboardPage.open(t, browser, site.url);
  const requestedUrls: string[] = [];
  const consoleMessages: string[] = [];
  let pageRequestCount = 0;
  keyboardPage.page.context().on("request", (request) => {
    requestedUrls.push(request.url());
    // The service worker precaches files in the background, independently of typing.
    if (!request.serviceWorker()) pageRequestCount++;
  });
  keyboardPage.page.on("console", (message) => consoleMessages.push(message.text()));
  await keyboardPage.page.reload();
  await keyboardPage.waitForEngine("neural");
  const requestsBeforeTyping = pageRequestCount;
  await keyboardPage.swipe("hello");
  await keyboardPage.expectText("Hello");

  assert.equal(pageRequestCount, requestsBeforeTyping);
  assert.ok(
    requestedUrls.some((url) => url.endsWith(".onnx")),
    "the worker's requests are seen too",
  );
  assert.deepEqual(
    requestedUrls.filter((url) => !url.startsWith(site.url)),
    [],
  );
  assert.deepEqual(
    site.requests.filter((path) => !path.startsWith(subPath)),
    [],
  );
  assert.deepEqual(consoleMessages, []);

  const notices = await keyboardPage.page.locator("a[rel=license]").getAttribute("href");
  const text = await (await fetch(new URL(notices ?? "", site.url))).text();
  for (const credit of ["MIT", "ONNX Runtime", "CC BY-SA"])
    assert.ok(text.includes(credit), credit);
});

test("input during loading keeps its order, and the template engine decodes it", async (t) => {
  const words = Promise.withResolvers<boolean>();
  const runtime = Promise.withResolvers<boolean>();
  site.intercept = ({ url = "" }) => {
    if (url.includes("ort-wasm")) return runtime.promise;
    return /core.*\.wasm|lexicon/.test(url) && words.promise;
  };
  const keyboardPage = await KeyboardPage.open(t, browser, site.url);
  await keyboardPage.tap("o", "h");
  await keyboardPage.expectText("Oh");
  await keyboardPage.swipe("hello");
  await keyboardPage.tap("comma");
  await keyboardPage.swipe("world");
  await keyboardPage.page.getByLabel("Layout", { exact: true }).selectOption("colemak");
  await keyboardPage.swipe("again");
  await keyboardPage.expectStatus(/Loading/);

  words.resolve(false);
  await keyboardPage.expectText("Oh hello, world again");
  await keyboardPage.waitForEngine("template");
  runtime.resolve(false);
  await keyboardPage.waitForEngine("neural");
  await keyboardPage.swipe("today");
  await keyboardPage.expectText("Oh hello, world again today");
});

test("neither engine waits for the context model, which is retried after a failure", async (t) => {
  site.intercept = ({ url = "" }, response) =>
    url.includes("/en.context") && Boolean(response.writeHead(503).end());
  const keyboardPage = await KeyboardPage.open(t, browser, site.url);
  await keyboardPage.expectStatus(/Could not load the context model.*503/);
  assert.equal(
    await keyboardPage.page.locator("swipe-keyboard").getAttribute("data-engine"),
    "neural",
  );

  const language = keyboardPage.page.getByLabel("Language", { exact: true });
  await language.selectOption("nl");
  await keyboardPage.waitForEngine("neural");
  await language.selectOption("en");
  await keyboardPage.swipe("hello");
  await keyboardPage.expectText("Hello");

  site.intercept = undefined;
  await keyboardPage.swipe("world");
  await keyboardPage.expectText("Hello world");
  await keyboardPage.waitForEngine("neural");
});

test("a failed download is reported, and retried at the next swipe", async (t) => {
  let failing = /lexicon|ort-wasm/; // the page may preload the runtime before the first swipe
  site.intercept = ({ url = "" }, response) =>
    failing.test(url) && Boolean(response.writeHead(503).end());
  const keyboardPage = await KeyboardPage.open(t, browser, site.url);
  await keyboardPage.expectStatus(/Could not load the lexicon.*503/);

  failing = /ort-wasm/;
  await keyboardPage.swipe("hello");
  await keyboardPage.tap("space");
  await keyboardPage.expectText("Hello ");
  await keyboardPage.expectStatus(/Could not load ONNX Runtime.*503/);

  site.intercept = undefined;
  await keyboardPage.swipe("world");
  await keyboardPage.expectText("Hello world");
  await keyboardPage.waitForEngine("neural");
});
