// The studio must not lose pins, history, drafts or a search result.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium } from "../../../support/chromium.ts";
import { serveDirectory } from "../../../support/site.ts";
import { putInStorage, readStorageSample } from "../../../support/stored.ts";
import { desktopDevice, StudioPage } from "../../../support/studio-page.ts";

const [browser, site] = await Promise.all([launchChromium(), serveDirectory("build/site")]);
after(() => Promise.all([browser.close(), site.close()]));
const url = `${site.url}studio/`;

test("a search result", async (t) => {
  const studio = await StudioPage.open(t, browser, url, desktopDevice);
  const { page } = studio;
  const applyResult = async () => {
    await studio.clickButton("Use this layout");
    await page.getByRole("button", { name: "In use" }).waitFor();
  };
  const listLetters = async () => (await studio.getLayout()).keys.map(({ letter }) => letter);
  const initialLetters = await listLetters();
  await page.getByRole("tab", { name: "Optimise" }).click();
  await studio.clickButton("Start search");
  await page.getByText(/[1-9]\d of 26 letters moved/).waitFor({ timeout: 90_000 });
  await studio.clickButton("Cancel");

  await t.test("respects a pin set after the search", async () => {
    const label = await page.locator(".search-result svg").first().getAttribute("aria-label");
    const resultLetters = label?.split(": ")[1]?.split(" ") ?? [];
    const index = resultLetters.findIndex((letter, i) => letter !== initialLetters[i]);
    const letter = initialLetters[index];
    await page.getByRole("checkbox", { name: `Pin ${letter}` }).click();
    await applyResult();
    const letters = await listLetters();
    assert.equal(letters[index], letter);
    assert.notDeepEqual(letters, initialLetters);
    assert.deepEqual(letters.toSorted(), initialLetters.toSorted());
    assert.deepEqual(await studio.listPinnedLetters(), [letter]);
    await studio.clickButton("Undo");
  });

  await t.test("applies to the searched layout while another is open", async () => {
    await studio.openLayout("dvorak");
    await studio.fillField("Name", "Second");
    const secondId = await page.locator("#layout").inputValue();
    const expected = (await studio.getLayout()).keys;
    await applyResult();
    assert.equal((await studio.getLayout()).title, "QWERTY copy");
    await studio.clickButton("Undo");
    assert.deepEqual(await listLetters(), initialLetters);
    await studio.openLayout(secondId);
    assert.deepEqual((await studio.getLayout()).keys, expected);
  });

  await t.test("becomes a new layout if the keys have changed", async () => {
    const [editedId = ""] = await page
      .getByLabel("Layout", { exact: true })
      .selectOption({ label: "QWERTY copy" });
    await page.getByRole("group", { name: "QWERTY copy keyboard" }).waitFor();
    await studio.clickButton("Add key");
    await applyResult();
    assert.deepEqual(await studio.listUserLayoutTitles(), [
      "QWERTY copy",
      "Second",
      "QWERTY copy 2",
    ]);
    await studio.openLayout(editedId);
    assert.equal((await listLetters()).length, 27);
  });
});

test("editor state", async (t) => {
  const studio = await StudioPage.open(t, browser, url, desktopDevice);
  const { page } = studio;
  const rowsTextArea = page.getByLabel("Rows of letters");
  const pasteOnBoard = (text: string) =>
    studio.getEditorKey("e").evaluate((key, text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      key.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);

  await t.test("the first edit requests persistent storage", async () => {
    await page.evaluate(
      "navigator.storage.persist = async () => (window.isPersistRequested = true)",
    );
    await studio.getEditorKey("q").click();
    await studio.clickButton("Delete key");
    assert.equal(await page.evaluate("window.isPersistRequested"), true);
  });

  await t.test("undo and redo preserve a pin set after the edit", async () => {
    await studio.getEditorKey("e").click();
    await studio.clickButton("Pin");
    for (const button of ["Undo", "Redo"]) {
      await studio.clickButton(button);
      assert.deepEqual(await studio.listPinnedLetters(), ["e"]);
    }
  });

  await t.test("pasted prose is not imported", async () => {
    for (const text of [
      "See you at the station\nand bring the tickets",
      "a b\nc d\ne f\ng h\ni j\nk l\nm n\no p\nq r",
      "Hello there!",
    ]) {
      await pasteOnBoard(text);
      await page.getByRole("dialog").waitFor();
      await studio.clickButton("Cancel");
      assert.deepEqual(await studio.listUserLayoutTitles(), ["QWERTY copy"]);
    }
  });

  await t.test("history and pins survive the import of a pasted file", async () => {
    const id = await page.locator("#layout").inputValue();
    await pasteOnBoard("name: Pasted\nrows:\n  - letters: q w f p g j l u y\n");
    await studio.expectNotification(/Imported “Pasted”/);
    await studio.openLayout(id);
    assert.deepEqual(await studio.listPinnedLetters(), ["e"]);
    await studio.clickButton("Undo");
    assert.equal(await studio.getEditorKey("q").count(), 1);
  });

  await t.test("a title that is in use is rejected", async () => {
    await studio.fillField("Name", "Pasted");
    await page.getByText("Another layout is already called “Pasted”").waitFor();
    assert.deepEqual(await studio.listUserLayoutTitles(), ["QWERTY copy", "Pasted"]);
  });

  await t.test("pins, unapplied rows and an uncommitted field survive a reload", async () => {
    await rowsTextArea.fill("abc\ndef");
    await page.getByLabel("Name").fill("Uncommitted");
    await page.reload();
    assert.equal(await page.getByLabel("Name").inputValue(), "Uncommitted");
    assert.equal(await rowsTextArea.inputValue(), "abc\ndef");
    assert.deepEqual(await studio.listPinnedLetters(), ["e"]);
    await studio.clickButton("Discard");
    assert.match(await rowsTextArea.inputValue(), /^qwertyuiop/);
  });

  await t.test("a version 1 draft opens", async () => {
    await putInStorage(page, readStorageSample("studio-draft-1.json"));
    await studio.openLayout("qwerty");
    assert.deepEqual(await studio.listPinnedLetters(), ["e"]);
    assert.equal(await rowsTextArea.inputValue(), "qwerty\nuiop");
  });

  await t.test("an unsaved layout is marked whenever it is open", async () => {
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await studio.clickButton("Add row");
    const id = await page.locator("#layout").inputValue();
    await studio.openLayout("dvorak");
    await studio.openLayout(id);
    await page.getByText("This layout is not saved").waitFor();
    assert.equal(await page.getByText("Each edit is kept").count(), 0);
  });
});
