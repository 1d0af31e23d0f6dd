import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";
import { AxeBuilder } from "@axe-core/playwright";
import { launchChromium } from "../../../support/chromium.ts";
import { qwerty } from "../../../support/package.ts";
import { serveDirectory } from "../../../support/site.ts";
import { desktopDevice, StudioPage } from "../../../support/studio-page.ts";

const [browser, site] = await Promise.all([launchChromium(), serveDirectory("build/site")]);
after(() => Promise.all([browser.close(), site.close()]));
const url = `${site.url}studio/`;

const title = "<img src=x onerror=alert(1)> & co";
const futoFile = `name: "${title}"
rows:
  - letters: q w f p g j l u y
  - letters: a r s t d h n e i o
  - letters: z x c v b k m
`;

test("a layout can be imported, edited, scored, shared, exported and reimported", async (t) => {
  const studio = await StudioPage.open(t, browser, url);
  const { page, keyboardPage } = studio;
  const consoleMessages: string[] = [];
  page.on("console", (message) => consoleMessages.push(message.text()));

  await studio.importText(futoFile);
  await studio.expectNotification(/Imported “<img.*FUTO/);
  await studio.clickButton("Dismiss");
  const before = await studio.findLayoutKey("q");
  await studio.dragByTouch(await studio.getKeyCenter("e"), await studio.getKeyCenter("q"));
  assert.equal((await studio.findLayoutKey("e")).cx, before.cx);
  await keyboardPage.swipe("people");
  await keyboardPage.expectText("people");

  await page.getByRole("tab", { name: "Score" }).click();
  await page.locator("#error-rate").filter({ hasText: /\d%/ }).waitFor({ timeout: 60_000 });

  await studio.clickButton("Share");
  await page.getByRole("dialog").waitFor();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  const { keys } = await studio.getLayout();
  await studio.clickButton("Close");
  await page.getByRole("tab", { name: "Edit" }).click();

  const recipient = await StudioPage.open(t, browser, link);
  await recipient.expectNotification(/came by link/);
  assert.deepEqual((await recipient.getLayout()).keys, keys);
  await recipient.page.goto(link);
  await recipient.page.waitForURL(url);
  assert.deepEqual(
    await recipient.listUserLayoutTitles(),
    [title],
    "opening a link twice saves one layout",
  );

  await recipient.clickButton("Export");
  await recipient.page.getByLabel("Format").selectOption("futo");
  const [download] = await Promise.all([
    recipient.page.waitForEvent("download"),
    recipient.clickButton("Download"),
  ]);
  const buffer = await readFile(await download.path());
  assert.match(download.suggestedFilename(), /^[\w-]+\.yaml$/);
  assert.equal(buffer.toString(), await recipient.page.getByLabel("Exported text").inputValue());

  await studio.clickButton("Import");
  await page
    .locator("#import-file")
    .setInputFiles({ name: "a.yaml", mimeType: "text/yaml", buffer });
  await studio.expectNotification(/Imported/);
  for (const { letter, cx, cy } of keys) {
    const reimportedKey = await studio.findLayoutKey(letter);
    assert.ok(
      Math.hypot(reimportedKey.cx - cx, reimportedKey.cy - cy) < 0.01,
      `${letter} must keep its position`,
    );
  }
  for (const checkedPage of [page, recipient.page])
    assert.equal(await checkedPage.locator("img[src=x]").count(), 0);
  assert.deepEqual(consoleMessages, []);
});

test("invalid input leaves the open layout unchanged", async (t) => {
  const studio = await StudioPage.open(t, browser, url);
  const { page } = studio;
  const errorLine = page.locator("#import-problem");
  t.afterEach(async () => assert.deepEqual((await studio.getLayout()).keys, qwerty.keys));

  await t.test(
    "a syntax error shows its line number, and the text stays in the dialog",
    async () => {
      const text = "name: Broken\nrows:\n  - letters: [q, w\n";
      await studio.importText(text);
      await errorLine.filter({ hasText: /line \d/i }).waitFor();
      assert.equal(await page.getByLabel("Text to import").inputValue(), text);
    },
  );

  await t.test("a file must be UTF-8, and at most 1 MB", async () => {
    const chooseFile = (buffer: Buffer) =>
      page.locator("#import-file").setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer });
    await chooseFile(Buffer.from("é\nà", "latin1"));
    await errorLine.getByText("is not UTF-8").waitFor();
    await chooseFile(Buffer.alloc(1_000_001, "a"));
    await errorLine.getByText("limit of 1 MB").waitFor();
    await studio.clickButton("Cancel");
  });

  const encodePayload = (data: string | Buffer) => deflateSync(data).toString("base64url");
  const validPayload = encodePayload(JSON.stringify(qwerty));
  for (const [name, fragment, message] of [
    ["that is truncated", `1.${validPayload.slice(0, -9)}`, /damaged or cut short/],
    ["with a newer format version", `2.${validPayload}`, /later version/],
    [
      "that decompresses to more than 1 MB",
      `1.${encodePayload(Buffer.alloc(50e6, " "))}`,
      /limit of 1 MB/,
    ],
    ["whose layout has no keys", `1.${encodePayload('{"keys": []}')}`, /no keys/],
  ] as const) {
    await t.test(`a link ${name}`, async () => {
      await page.goto(`${url}#layout=${fragment}`);
      await page.locator("#page-problem").filter({ hasText: message }).waitFor();
    });
  }
});

test("on a desktop", async (t) => {
  const studio = await StudioPage.open(t, browser, url, desktopDevice);
  const { page } = studio;

  await t.test("a dropped file is imported", async () => {
    const dataTransfer = await page.evaluateHandle(
      (text) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([`\uFEFF${text}`], "mine.yaml"));
        return transfer;
      },
      futoFile.replaceAll("\n", "\r\n"),
    );
    await page.dispatchEvent("body", "drop", { dataTransfer });
    await studio.expectNotification(/Imported/);
  });

  await t.test("the editor has no axe violations", async () => {
    await studio.getEditorKey("e").click();
    const { violations } = await new AxeBuilder({ page }).exclude("#panels").analyze();
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`),
      [],
    );
  });

  await t.test("a link is copied without navigator.clipboard, as on plain HTTP", async () => {
    await page.evaluate(() => Reflect.deleteProperty(Navigator.prototype, "clipboard"));
    await studio.clickButton("Share");
    await studio.clickButton("Copy link");
    await page.getByRole("button", { name: "Copied" }).waitFor();
    await studio.clickButton("Close");
    await studio.keyboardPage.textArea.press("Control+v");
    assert.match(await studio.keyboardPage.textArea.inputValue(), /\/studio\/#layout=1\.[\w-]+$/);
  });
});
