import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { brotliDecompressSync } from "node:zlib";
import { rootDirectory } from "../../../wasm/package/paths.ts";
import { listSiteFiles } from "../../../web/site/build/files.ts";
import { launchChromium } from "../../support/chromium.ts";
import { serveDirectory } from "../../support/site.ts";
import {
  clickButton,
  expectSwipe,
  getControl,
  openPrecachedSite,
  strictHeaders,
  waitForPrecache,
} from "../../support/site-page.ts";
import { createRandomLayout } from "../../support/swipes.ts";

const siteDirectory = join(rootDirectory, "build/site");
const files = await listSiteFiles(siteDirectory);
const [browser, site] = await Promise.all([
  launchChromium(),
  serveDirectory(siteDirectory, strictHeaders),
]);
after(() => Promise.all([browser.close(), site.close()]));

test("under a sub-path and a strict Content-Security-Policy", async (t) => {
  const received: string[] = [];
  const allHeaders: string[] = [];
  site.intercept = ({ method, url, headers }) => {
    // A request with a body has one of the last two.
    const extras = [headers.cookie, headers["content-length"], headers["transfer-encoding"]];
    received.push(`${method} ${new URL(url ?? "", site.url)}${extras.join("")}`);
    allHeaders.push(JSON.stringify(headers));
    return false;
  };
  const keyboardPage = await openPrecachedSite(t, browser, site.url);
  const { page } = keyboardPage;
  const consoleMessages: string[] = [];
  page.context().on("request", (request) => received.push(`${request.method()} ${request.url()}`));
  page.on("websocket", (socket) => received.push(socket.url()));
  page.on("console", (message) => consoleMessages.push(message.text()));

  await t.test("the web app manifest is valid and installable", async () => {
    const session = await page.context().newCDPSession(page);
    const { url, errors, data = "" } = await session.send("Page.getAppManifest");
    assert.deepEqual(errors, []);
    const { start_url, scope, display, icons } = JSON.parse(data);
    for (const path of [start_url, scope]) assert.equal(new URL(path, url).href, site.url);
    assert.equal(display, "standalone");
    assert.ok(icons.some(({ purpose }: { purpose?: string }) => purpose === "maskable"));
    for (const { src, sizes } of icons) {
      const png = Buffer.from(await (await fetch(new URL(src, url))).arrayBuffer());
      assert.equal(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, sizes);
    }
  });

  await t.test(
    "the typing page and the studio send only GET requests for the site's files",
    async () => {
      await page.reload();
      await waitForPrecache(page);
      await keyboardPage.pasteLayout(JSON.stringify(createRandomLayout(5)));
      await page.getByRole("dialog").waitFor({ state: "hidden" });
      await expectSwipe(keyboardPage, "something");
      await keyboardPage.tap("enter");
      await clickButton(page, "Settings");
      await Promise.all([page.waitForEvent("download"), clickButton(page, "Save a backup")]);

      await page.goto(`${site.url}studio/`);
      await page.getByText("Every English letter has a key").waitFor();
      await expectSwipe(keyboardPage, "important");
      await page.getByRole("tab", { name: "Score" }).click();
      await page.locator("#error-rate").waitFor();
      for (const tab of await page.getByRole("tab").all()) await tab.click();
      await clickButton(page, "Share");
      await page.getByRole("dialog").waitFor();
      const link = await getControl(page, "Link").inputValue();
      await page.goto(link);
      await page.getByText("came by link").waitFor();
      await clickButton(page, "Close");
      await clickButton(page, "Import");
      await page.getByLabel("Text to import").fill(link);
      await page.locator("#do-import").click();
      await page.getByText("Imported “made-up-5”").waitFor();

      const expectedRequests = [...files, "donate/study.json"].map(
        (path) => `GET ${site.url}${path.replace("index.html", "")}`,
      );
      assert.ok(received.some((request) => /tools-.*wasm/.test(request)));
      assert.deepEqual(
        received.filter((request) => !expectedRequests.includes(request)),
        [],
      );
      assert.doesNotMatch(allHeaders.join(), /something|important|made-up|layout=/i);
      assert.deepEqual(consoleMessages, []);
    },
  );
});

test("scripts, pages and WebAssembly have Brotli siblings with the same content", async () => {
  const compressed = files.filter((path) => /\.(js|html|wasm)$/.test(path));
  assert.ok(compressed.includes("service-worker.js"));
  for (const path of compressed) {
    const unpacked = brotliDecompressSync(await readFile(join(siteDirectory, `${path}.br`)));
    assert.ok(unpacked.equals(await readFile(join(siteDirectory, path))), path);
  }
});
