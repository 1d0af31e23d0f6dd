import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createReadStream } from "node:fs";
import { cp, mkdtemp, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { rootDirectory } from "../../../wasm/package/paths.ts";
import { writePrecacheManifest } from "../../../web/site/build/release.ts";
import { launchChromium } from "../../support/chromium.ts";
import type { KeyboardPage } from "../../support/keyboard-page.ts";
import { serveDirectory, subPath } from "../../support/site.ts";
import {
  clickButton,
  expectSwipe,
  expectWords,
  getControl,
  openPrecachedSite,
  openSite,
  strictHeaders,
  waitForPrecache,
} from "../../support/site-page.ts";

const siteDirectory = await mkdtemp(join(tmpdir(), "anyswipe-site-"));
await cp(join(rootDirectory, "build/site"), siteDirectory, { recursive: true });
execFileSync(join(rootDirectory, "build/bin/anyswipe"), [
  "corpus",
  "study",
  "--out",
  `${siteDirectory}/donate`,
]);
const headers = { ...strictHeaders, "Cache-Control": "no-cache" };
const [browser, site] = await Promise.all([
  launchChromium(),
  serveDirectory(siteDirectory, headers),
]);
after(() => Promise.all([browser.close(), site.close(), rm(siteDirectory, { recursive: true })]));

const fetchText = (page: Page, path: string) =>
  page.evaluate(
    (path) =>
      fetch(path).then(
        (response) => (response.ok ? response.text() : "http-error"),
        () => "unreachable",
      ),
    path,
  );
const getReleaseId = (page: Page) => page.locator("meta[name=release]").getAttribute("content");
const countReleaseCaches = (page: Page) =>
  page.evaluate(async () => (await caches.keys()).filter((name) => !/study/.test(name)).length);

function goOffline(): void {
  site.intercept = (request) => Boolean(request.socket.destroy());
}

/** Simulates a new deployment, in which the studio's script has a new name. */
async function publishUpdate() {
  const pageFile = join(siteDirectory, "studio/index.html");
  const page = await readFile(pageFile, "utf8");
  const [, oldScript = ""] = /type="module"[^>]*src="\.\.\/([^"]+)"/.exec(page) ?? [];
  const newScript = oldScript.replace(".js", "2.js");
  await rename(join(siteDirectory, oldScript), join(siteDirectory, newScript));
  await writeFile(pageFile, page.replace(oldScript, newScript));
  return { oldScript, newScript, id: (await writePrecacheManifest(siteDirectory)).id };
}

/** Checks for an update, and resolves to the new worker's state after its installation. */
function checkForUpdate(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker?.state === "installing") {
      await new Promise((resolve) => worker.addEventListener("statechange", resolve));
    }
    return worker?.state ?? "redundant";
  });
}

/** A test profile's in-memory HTTP cache is too small for the uncompressed ONNX Runtime. */
function serveCompressedRuntimes(): void {
  site.intercept = (request, response) => {
    if (!request.url?.includes("ort-wasm")) return false;
    const sibling = `${join(siteDirectory, request.url.slice(subPath.length))}.br`;
    return Boolean(createReadStream(sibling).pipe(response.setHeader("Content-Encoding", "br")));
  };
}

test("a model that needs the stock runtime works offline after its first use", async (t) => {
  const modelPath = join(rootDirectory, "models/paper.onnx");
  const addModel = async (keyboardPage: KeyboardPage) => {
    const { page } = keyboardPage;
    await keyboardPage.waitForEngine("neural");
    await page.setInputFiles("#add-model-file", modelPath);
    const status = page.locator("#add-model-news", { hasText: /now reads|Could not/ });
    assert.match((await status.textContent()) ?? "", /now reads your swipes/);
  };
  const expectModelOffline = async (keyboardPage: KeyboardPage) => {
    const { page } = keyboardPage;
    await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
    goOffline();
    await page.reload();
    // The neural engine could be the bundled model's, so the file is loaded again for its status.
    await addModel(keyboardPage);
  };

  await t.test("added while the service worker controls the page", async (t) => {
    serveCompressedRuntimes();
    const keyboardPage = await openPrecachedSite(t, browser, site.url);
    await addModel(keyboardPage);
    await expectModelOffline(keyboardPage);
  });

  await t.test("added before the service worker is installed", async (t) => {
    const modelAdded = Promise.withResolvers<false>();
    serveCompressedRuntimes();
    const serveRuntimes = site.intercept;
    site.intercept = (request, response) =>
      request.url?.endsWith("service-worker.js")
        ? modelAdded.promise
        : (serveRuntimes?.(request, response) ?? false);
    const keyboardPage = await openSite(t, browser, site.url, { serviceWorkers: "allow" });
    await addModel(keyboardPage);
    modelAdded.resolve(false);
    await waitForPrecache(keyboardPage.page);
    await expectModelOffline(keyboardPage);
  });
});

test("offline use and updates after the first visit", async (t) => {
  serveCompressedRuntimes();
  site.requests.length = 0;
  const keyboardPage = await openPrecachedSite(t, browser, site.url);
  const { page } = keyboardPage;

  await t.test(
    "the worker loads last, repeats no large download and fetches no unused language",
    () => {
      const findRequests = (pattern: RegExp) => site.requests.filter((path) => pattern.test(path));
      const getFirstRequestIndex = (pattern: RegExp) =>
        site.requests.indexOf(findRequests(pattern)[0] ?? "");
      for (const file of [/ort-wasm/, /\.onnx/, /core-.*wasm/, /en\.lexicon/]) {
        assert.equal(findRequests(file).length, 1, String(file));
        assert.ok(getFirstRequestIndex(file) < getFirstRequestIndex(/service-worker/));
      }
      assert.deepEqual(findRequests(/assets\/(?!en\.)\w+\.(lexicon|context)/), []);
    },
  );

  await t.test("study.json is network-first, and API responses are never cached", async () => {
    let responseCount = 0;
    site.intercept = ({ url = "" }, response) =>
      /study\.json|api\//.test(url) && Boolean(response.end(String(++responseCount)));
    const studyPath = "donate/study.json";
    const paths = [studyPath, studyPath, "api/progress"];
    for (const [i, path] of paths.entries()) assert.equal(await fetchText(page, path), `${i + 1}`);
    goOffline();
    assert.equal(await fetchText(page, studyPath), "2");
    assert.equal(await fetchText(page, "api/progress"), "unreachable");
    site.intercept = undefined;
    await fetchText(page, studyPath);
  });

  await t.test("typing works offline in each previously used language", async () => {
    await getControl(page, "Language").selectOption("ru");
    await expectSwipe(keyboardPage, "привет");
    goOffline();
    await page.reload();
    await keyboardPage.waitForEngine("neural");
    await expectSwipe(keyboardPage, "спасибо");
    await getControl(page, "Language").selectOption("en");
    await expectSwipe(keyboardPage, "people");
  });

  await t.test("the studio and the donation page open offline", async () => {
    await page.goto(`${site.url}studio`);
    await page.getByText("Every English letter has a key").waitFor();
    await page.goto(`${site.url}donate/index.html?from=home`);
    await page.locator("main h2").first().waitFor();
    site.intercept = undefined;
    await page.goto(site.url);
    await waitForPrecache(page);
  });

  await t.test("corrupt cache entries are replaced", async () => {
    const corruptedCount = await page.evaluate(async () => {
      const cache = await caches.open(
        (await caches.keys()).find((name) => !/study/.test(name)) ?? "",
      );
      const shouldCorrupt = ({ url }: Request) =>
        /\/$|\/worker-|\/core-|\.onnx|en\.lexicon/.test(url);
      const requests = (await cache.keys()).filter(shouldCorrupt);
      for (const request of requests) await cache.put(request, new Response("corrupt"));
      return requests.length;
    });
    assert.ok(corruptedCount > 4);
    for (const _ of ["online", "offline"]) {
      await page.reload();
      await waitForPrecache(page);
      await expectSwipe(keyboardPage, "people");
      goOffline();
    }
    site.intercept = undefined;
    await fetchText(page, "studio/");
    await fetchText(page, "donate/");
  });

  const oldReleaseId = await getReleaseId(page);
  const { oldScript, newScript, id } = await publishUpdate();

  await t.test("a partially deployed update is not installed", async () => {
    site.intercept = ({ url }, response) =>
      url === `${subPath}studio/` &&
      Boolean(response.end(`<meta name="release" content="${oldReleaseId}">`));
    assert.equal(await checkForUpdate(page), "redundant");
    assert.equal(await page.locator("#update").count(), 0);
    site.intercept = undefined;
  });

  await t.test("an update downloads only changed assets and waits for the user", async () => {
    await expectSwipe(keyboardPage, "before");
    site.requests.length = 0;
    assert.equal(await checkForUpdate(page), "installed");
    await page.getByRole("button", { name: "Update ready" }).waitFor();
    const assets = site.requests.filter((path) => path.includes("assets/"));
    assert.deepEqual(
      assets.filter((path) => path !== subPath + newScript),
      [],
    );
    assert.ok((await fetchText(page, "studio/")).includes(oldScript));
    assert.equal(await getReleaseId(page), oldReleaseId);
  });

  const otherTab = await page.context().newPage();
  // A request made while the old worker is stopping would restart it and delay the activation.
  await otherTab.goto(`${site.url}donate/`, { waitUntil: "networkidle" });

  await t.test("activating an update preserves the text and another tab's old assets", async () => {
    goOffline();
    await page.bringToFront();
    await Promise.all([page.waitForEvent("load"), clickButton(page, "Update ready")]);
    assert.equal(await getReleaseId(page), id);
    await expectWords(keyboardPage, "before");
    await waitForPrecache(page);
    assert.ok((await fetchText(page, "studio/")).includes(newScript));
    assert.equal(await getReleaseId(otherTab), oldReleaseId);
    assert.ok(!(await readdir(siteDirectory, { recursive: true })).includes(oldScript));
    assert.match(await fetchText(otherTab, `../${oldScript}`), /import/);
  });

  await t.test(
    "the old cache is deleted after its last page closes, and languages stay cached",
    async () => {
      assert.equal(await countReleaseCaches(page), 2);
      await otherTab.close();
      await page.reload();
      await waitForPrecache(page);
      assert.equal(await countReleaseCaches(page), 1);
      await getControl(page, "Language").selectOption("ru");
      await expectSwipe(keyboardPage, "привет");
    },
  );
});
