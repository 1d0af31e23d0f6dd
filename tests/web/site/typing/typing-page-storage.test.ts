// What the typing page saves, backs up and restores.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { rootDirectory } from "../../../../wasm/package/paths.ts";
import { launchChromium } from "../../../support/chromium.ts";
import { serveDirectory } from "../../../support/site.ts";
import {
  clickButton,
  expectSwipe,
  expectWords,
  getControl,
  openSite,
  pickFile,
} from "../../../support/site-page.ts";
import { putInStorage, readStorageSample } from "../../../support/stored.ts";

const [browser, site] = await Promise.all([launchChromium(), serveDirectory("build/site")]);
after(() => Promise.all([browser.close(), site.close()]));

const listUserOptions = (page: Page, name: string) =>
  getControl(page, name).locator("optgroup[label^=Your] option").allTextContents();
const waitForSelection = (page: Page, name: string, text: string) =>
  getControl(page, name)
    .locator(":checked")
    .getByText(text, { exact: true })
    .waitFor({ state: "attached" });

/** The settings dialog must be open. */
async function saveBackup(page: Page): Promise<string> {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    clickButton(page, "Save a backup"),
  ]);
  return readFile(await file.path(), "utf8");
}

/** The settings dialog must be open. Resolves to the page's status message. */
async function restoreBackup(page: Page, backup: string): Promise<string> {
  const statusLine = page.locator("#restore-news");
  await statusLine.evaluate((element) => element.replaceChildren());
  await pickFile(page, "Restore", "backup.json", backup);
  return statusLine.getByText(/^Restored/).innerText();
}

/** Adds a short list, and makes it a language if it is not one yet. */
async function addWordList(page: Page, name: string, text: string, title: string): Promise<void> {
  await pickFile(page, "Add a word list", name, text);
  await page.getByText(new RegExp(`“${title}” (is )?now`)).waitFor();
  const roleMenu = getControl(page, `Use of ${title}`);
  if ((await roleMenu.inputValue()) === "extra") await roleMenu.selectOption("language");
  await page.getByText(`“${title}” is now in the language menu`).waitFor();
}

test("the text", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const keyboardPage = await openSite(t, browser, site.url, { permissions });
  const { page } = keyboardPage;
  await keyboardPage.waitForEngine("neural");

  await t.test("is saved at each edit, with no unload event, and survives a reload", async () => {
    await page.evaluate(() => {
      for (const type of ["beforeunload", "pagehide", "visibilitychange"])
        addEventListener(type, (event) => event.stopImmediatePropagation(), { capture: true });
    });
    await keyboardPage.swipe("hello", "world");
    await keyboardPage.expectText("Hello world");
    assert.match(await page.evaluate(() => JSON.stringify(sessionStorage)), /Hello world/);
    for (const expected of ["Hello world again", "Hello world again again"]) {
      await page.reload();
      await keyboardPage.swipe("again");
      await keyboardPage.expectText(expected);
    }
  });

  await t.test("is in no storage that outlives the tab", async () => {
    const other = await keyboardPage.openInNewTab();
    assert.equal(await other.textArea.inputValue(), "");
    assert.doesNotMatch(await other.page.evaluate(() => JSON.stringify(localStorage)), /Hello w/);
    await other.page.close();
  });

  await t.test("is removed from storage by Clear, which can be undone", async () => {
    await clickButton(page, "Clear");
    await keyboardPage.expectText("");
    assert.equal(await page.evaluate(() => sessionStorage.length), 0);
    await clickButton(page, "Undo");
    await keyboardPage.expectText("Hello world again again");
    await page.getByRole("button", { name: "Clear" }).dblclick();
    await page.reload();
    await keyboardPage.expectText("");
  });

  await t.test("has its last word learned on Copy, and the profile is saved", async () => {
    await keyboardPage.swipe("hello");
    await keyboardPage.tap("shift", ..."quenbrix");
    await keyboardPage.expectText("Hello Quenbrix");
    await clickButton(page, "Copy");
    await page.waitForFunction(() => localStorage["anyswipe.profile"]?.includes("Quenbrix"));
    const other = await keyboardPage.openInNewTab();
    await other.swipe("thanks", "quenbrix");
    await other.expectText("Thanks Quenbrix");
    await other.page.close();
  });

  await t.test("shows a notice while it cannot be saved", async () => {
    const notice = page.getByText("cannot save your text");
    await page.evaluate(() => {
      const { setItem } = Storage.prototype;
      Storage.prototype.setItem = function (key, value) {
        if (value.length > 60 && this === sessionStorage)
          throw new DOMException("", "QuotaExceededError");
        setItem.call(this, key, value);
      };
    });
    await keyboardPage.textArea.fill("long ".repeat(20));
    await notice.waitFor();
    await keyboardPage.textArea.fill("short");
    await notice.waitFor({ state: "hidden" });
  });
});

test("persistent storage is requested for what cannot be recreated", async (t) => {
  const firefox = { userAgent: "Mozilla/5.0 (X11; Linux) Gecko/20100101 Firefox/153.0" };
  async function openPage(device = {}) {
    const keyboardPage = await openSite(t, browser, site.url, device);
    await keyboardPage.page.addInitScript(() => {
      navigator.storage.persist = async () =>
        document.documentElement.toggleAttribute("data-asked");
    });
    await keyboardPage.page.reload();
    await keyboardPage.waitForEngine("neural");
    const request = keyboardPage.page.locator("html[data-asked]");
    assert.equal(await request.count(), 0);
    return { keyboardPage, page: keyboardPage.page, request };
  }

  await t.test("a pasted layout", async () => {
    const { keyboardPage, request } = await openPage();
    await keyboardPage.pasteLayout("qwertyuiop\nasdfghjkl\nzxcvbnm");
    await request.waitFor();
  });

  await t.test("a word list", async () => {
    const { page, request } = await openPage();
    await clickButton(page, "Settings");
    await addWordList(page, "Suomi.txt", "kiitos\n", "Suomi");
    await request.waitFor();
  });

  await t.test("a learned word", async () => {
    const { keyboardPage, request } = await openPage();
    await keyboardPage.tap(..."zorblat", "enter");
    await request.waitFor();
  });

  await t.test(
    "a learned word in Firefox, where the request waits for a button click",
    async () => {
      const { keyboardPage, page, request } = await openPage(firefox);
      await keyboardPage.tap(..."zorblat", "enter");
      await page.waitForFunction(() => localStorage["anyswipe.profile"]);
      assert.equal(await request.count(), 0);
      await clickButton(page, "Settings");
      await request.waitFor();
    },
  );
});

test("a backup restores the language that the browser's locale chose", async (t) => {
  const target = await openSite(t, browser, site.url, { locale: "en-US" });
  await clickButton(target.page, "Settings");
  await addWordList(target.page, "Suomi.txt", "kiitos\n", "Suomi");
  for (const [locale, expected] of [
    ["nl-NL", "nl qwerty"],
    ["de-DE", "de german"],
  ] as const) {
    const source = await openSite(t, browser, site.url, { locale });
    await clickButton(source.page, "Settings");
    await restoreBackup(target.page, await saveBackup(source.page));
    const values = ["Language", "Layout"].map((name) => getControl(target.page, name).inputValue());
    assert.equal((await Promise.all(values)).join(" "), expected);
  }
  await clickButton(target.page, "Done");
  await expectSwipe(target, "vielleicht");
});

test("word lists", async (t) => {
  const keyboardPage = await openSite(t, browser, site.url);
  const { page } = keyboardPage;
  await clickButton(page, "Settings");
  await addWordList(page, "words.txt", "kiitos\n", "words");

  async function addConflictingList(
    text: string,
    buttonName: string,
    expectedMessage: string,
  ): Promise<void> {
    await pickFile(page, "Add a word list", "words.csv", text);
    await page.getByRole("dialog", { name: "Replace your word list?" }).waitFor();
    await clickButton(page, buttonName);
    await page.getByText(expectedMessage).waitFor();
  }

  await t.test("with the same name are replaced only after confirmation", async () => {
    await addConflictingList("huomenta\n", "Cancel", "“words.csv” was not added");
    await addConflictingList("huomenta\n", "Keep both", "“words 2” now adds");
    await getControl(page, "Use of words 2").selectOption("language");
    await page.getByText("“words 2” is now").waitFor();
    await addWordList(page, "words.txt", "kiitos\n", "words");
    await addConflictingList("kirjasto\n", "Replace", "“words” is now");
    assert.deepEqual(await listUserOptions(page, "Language"), ["words", "words 2"]);
    await clickButton(page, "Done");
    await expectSwipe(keyboardPage, "kirjasto");
    await clickButton(page, "Settings");
  });

  const model = await readFile(join(rootDirectory, "models/anyswipe.onnx"));
  await pickFile(page, "Choose a model", "mine.onnx", model);
  await page.getByText("now reads your swipes").waitFor();
  const backup = await saveBackup(page);
  const other = await openSite(t, browser, site.url);
  await clickButton(other.page, "Settings");

  await t.test("and the model are restored once, beside a list of the same name", async () => {
    await addWordList(other.page, "words.txt", "tervetuloa\n", "words");
    for (let count = 0; count < 2; count++)
      assert.match(await restoreBackup(other.page, backup), /^Restored\./);
    assert.equal((await listUserOptions(other.page, "Language")).length, 3);
    await other.page.getByRole("button", { name: "Remove mine.onnx" }).waitFor();
    await waitForSelection(other.page, "Language", "words 2");
    await clickButton(other.page, "Done");
    await expectSwipe(other, "kirjasto");
    await getControl(other.page, "Language").selectOption({ label: "words" });
    await other.page.locator("swipe-keyboard[language='“words”']").waitFor();
    await expectSwipe(other, "tervetuloa");
  });

  await t.test("that are corrupt in a backup are listed as skipped", async () => {
    const files = [{ id: "list-Broken", title: "Broken", base64: "%" }];
    await clickButton(other.page, "Settings");
    assert.equal(
      await restoreBackup(other.page, JSON.stringify({ ...JSON.parse(backup), files })),
      "Restored, except for the word list “Broken”: it is damaged.",
    );
  });
});

test("a stored model is replaced only after confirmation", async (t) => {
  const { page } = await openSite(t, browser, site.url);
  const listModels = () => page.locator("#models bdi").allTextContents();
  const firstModel = await readFile(join(rootDirectory, "models/anyswipe.onnx"));
  const secondModel = gzipSync(firstModel);
  await clickButton(page, "Settings");
  // The second file has the same content, so it needs no confirmation.
  for (const name of ["first.onnx", "renamed.onnx"]) {
    await pickFile(page, "Choose a model", name, firstModel);
    await page.getByText(`“${name}” now reads your swipes`).waitFor();
  }

  for (const [buttonName, expectedMessage, expectedModel] of [
    ["Cancel", "“second.onnx” was not added", "renamed.onnx"],
    ["Replace", "“second.onnx” now reads your swipes", "second.onnx"],
  ] as const) {
    await pickFile(page, "Choose a model", "second.onnx", secondModel);
    const dialog = page.getByRole("dialog", { name: "Replace your model?" });
    await dialog.getByText("renamed.onnx").waitFor();
    await clickButton(page, buttonName);
    await page.getByText(expectedMessage).waitFor();
    await page.reload();
    await clickButton(page, "Settings");
    await page.locator("#models bdi").waitFor();
    assert.deepEqual(await listModels(), [expectedModel]);
  }
});

test("a backup restores the studio's pins and drafts, and replaces no local draft", async (t) => {
  const localDraft = JSON.stringify({ version: 1, pins: [], rows: "local\nrows" });
  const sampleDraft = readStorageSample("studio-draft-1.json").localStorage ?? {};
  const source = await openSite(t, browser, site.url);
  const otherDraft = { "anyswipe.studio-draft.dvorak": localDraft.replace("local", "other") };
  await putInStorage(source.page, { localStorage: { ...sampleDraft, ...otherDraft } });
  await clickButton(source.page, "Settings");
  const backup = await saveBackup(source.page);

  const { page } = await openSite(t, browser, site.url);
  await putInStorage(page, { localStorage: { "anyswipe.studio-draft.dvorak": localDraft } });
  await clickButton(page, "Settings");
  assert.match(await restoreBackup(page, backup), /^Restored\./);
  assert.equal(await page.evaluate(() => localStorage["anyswipe.studio-draft.dvorak"]), localDraft);
  await page.goto(`${site.url}studio/`);
  await page.getByRole("button", { name: "Key e, pinned" }).waitFor();
  assert.equal(await page.getByLabel("Rows of letters").inputValue(), "qwerty\nuiop");
});

test("the typing page's messages and names", async (t) => {
  const keyboardPage = await openSite(t, browser, site.url);
  const { page } = keyboardPage;
  await keyboardPage.waitForEngine("neural");

  await t.test(
    "a lexicon download that fails offline shows an error, and is retried on reconnection",
    async () => {
      const status = page.locator("swipe-keyboard .status");
      const expected =
        "The words for this language could not be downloaded. Connect to the internet and try again.";
      site.intercept = (request) => Boolean(request.socket.destroy());
      await getControl(page, "Language").selectOption("nl");
      await status.getByText(expected, { exact: true }).waitFor();
      site.intercept = undefined;
      await page.evaluate(() => dispatchEvent(new Event("online")));
      await status.getByText(expected).waitFor({ state: "hidden" });
      await keyboardPage.swipe("bedankt");
      await expectWords(keyboardPage, "bedankt");
    },
  );

  await t.test("invalid rows show advice that applies to the paste dialog", async () => {
    for (const text of ["qwertyuiopasdfghjklzxcvbnm", "qwerty;", "qwerty!\nasdfgh?"]) {
      await keyboardPage.pasteLayout(text);
      const message = await page.locator("#layout-problem:not(:empty)").innerText();
      assert.match(message, /put each row on a line of its own/);
      assert.doesNotMatch(message, /"rows"/);
      await clickButton(page, "Cancel");
    }
  });

  await t.test("pasted layouts get distinct names", async () => {
    const titles = ["Your layout", "Your layout 2", "Your layout 3"];
    for (const [index, lastRow] of ["zxcvbnm", "mnbvcxz", "zxcmnbv"].entries()) {
      await keyboardPage.pasteLayout(`qwertyuiop\nasdfghjkl\n${lastRow}`);
      await page
        .locator("#credit")
        .getByText(titles[index] ?? "", { exact: true })
        .waitFor();
    }
    assert.deepEqual(await listUserOptions(page, "Layout"), titles);
  });
});
