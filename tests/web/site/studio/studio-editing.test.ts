import assert from "node:assert/strict";
import { after, test } from "node:test";
import { readLayout } from "anyswipe";
import { launchChromium } from "../../../support/chromium.ts";
import { qwerty } from "../../../support/package.ts";
import { serveDirectory } from "../../../support/site.ts";
import { desktopDevice, StudioPage } from "../../../support/studio-page.ts";

const [browser, site] = await Promise.all([launchChromium(), serveDirectory("build/site")]);
after(() => Promise.all([browser.close(), site.close()]));
const url = `${site.url}studio/`;

function assertNear(actual: number, expected: number): void {
  assert.ok(Math.abs(actual - expected) < 0.002, `${actual} is not ${expected}`);
}

test("editing by touch", async (t) => {
  const studio = await StudioPage.open(t, browser, url);
  const { page, keyboardPage } = studio;

  await t.test("a canceled drag changes nothing", async () => {
    await studio.dragByTouch(
      await studio.getKeyCenter("h"),
      await studio.getKeyCenter("q"),
      "touchCancel",
    );
    assert.deepEqual((await studio.getLayout()).keys, qwerty.keys);
    assert.deepEqual(await studio.listUserLayoutTitles(), []);
  });

  await t.test(
    "a swap copies the built-in layout, and applies to an immediately following swipe",
    async () => {
      const [from, to] = [await studio.getKeyCenter("h"), await studio.getKeyCenter("q")];
      const path = await keyboardPage.generateSwipePath("qello");
      await Promise.all([studio.dragByTouch(from, to), keyboardPage.touchPath(path)]);
      await keyboardPage.expectText("hello");
      assertNear((await studio.findLayoutKey("q")).cx, 0.6);
      assert.deepEqual(await studio.listUserLayoutTitles(), ["QWERTY copy"]);
    },
  );

  await t.test("letters without a key are listed", async () => {
    await studio.getEditorKey("a").tap();
    await studio.clickButton("Delete key");
    await page.getByText("English letters without a key: a").waitFor();
  });

  await t.test("dragging a resize handle makes a key two rows tall", async () => {
    await studio.getEditorKey("h").tap();
    const from = await studio.getKeyCenter("handle");
    const rowHeight = (await studio.getKeyCenter("s")).y - (await studio.getKeyCenter("w")).y;
    await studio.dragByTouch(from, { ...from, x: from.x + 2, y: from.y + rowHeight - 3 });
    const { rx, ry } = await studio.findLayoutKey("h");
    assertNear(rx, 0.05);
    assertNear(ry, 1 / 3);
  });

  await t.test("a new key gets a missing letter, and a new row if the board is full", async () => {
    await studio.clickButton("Add key");
    await page.getByText("Every English letter has a key").waitFor();
    assertNear((await studio.findLayoutKey("a")).cy, 0.875);
  });

  await t.test("rotating a large phone to landscape and back reselects the Edit tab", async () => {
    await page.setViewportSize({ width: 932, height: 430 });
    await page.getByRole("tab", { name: "Edit" }).waitFor({ state: "hidden" });
    await page.setViewportSize({ width: 430, height: 932 });
    await page.getByRole("tab", { name: "Edit", selected: true }).waitFor();
  });

  await t.test("edits persist, and the typing page opens the edited layout", async () => {
    const { keys } = await studio.getLayout();
    await page.getByRole("link", { name: "Type" }).click();
    await page.locator("#credit").getByText("QWERTY copy").waitFor();
    assert.deepEqual((await studio.getLayout()).keys, keys);
  });
});

test("editing by mouse and keyboard", async (t) => {
  const studio = await StudioPage.open(t, browser, url, desktopDevice);
  const { page, keyboardPage } = studio;
  const { keyboard } = page;

  await t.test("a dragged key snaps to the board's edge, unless snapping is off", async () => {
    const from = await studio.getKeyCenter("a");
    const pitch = (await studio.getKeyCenter("s")).x - from.x;
    await studio.dragByMouse(from, { ...from, x: from.x - 0.42 * pitch });
    assertNear((await studio.findLayoutKey("a")).cx, 0.05);
    await studio.clickButton("Undo");
    await studio.clickButton("Snap");
    await studio.dragByMouse(from, { ...from, x: from.x - 0.42 * pitch });
    assertNear((await studio.findLayoutKey("a")).cx, 0.058);
    await studio.clickButton("Snap");
  });

  await t.test("arrows move, resize and swap, and each can be undone", async () => {
    await studio.getEditorKey("l").focus();
    await keyboard.press("ArrowRight");
    assertNear((await studio.findLayoutKey("l")).cx, 0.925);
    await keyboard.press("Shift+ArrowRight");
    assertNear((await studio.findLayoutKey("l")).rx, 0.0625);
    await keyboard.press("Alt+ArrowLeft");
    assertNear((await studio.findLayoutKey("l")).cx, 0.8);
    for (let step = 0; step < 3; step++) await keyboard.press("Control+z");
    assertNear((await studio.findLayoutKey("l")).cx, 0.9);
    await keyboard.press("Control+Shift+z");
    assertNear((await studio.findLayoutKey("l")).cx, 0.925);
  });

  await t.test("a pin stays with its key when another is deleted", async () => {
    await studio.getEditorKey("e").click();
    await studio.clickButton("Pin");
    await studio.getEditorKey("w").focus();
    await keyboard.press("Shift+Tab");
    await keyboard.press("Delete");
    assert.equal(await studio.getEditorKey("q").count(), 0);
    assert.equal(await studio.getEditorKey("e").getAttribute("aria-label"), "Key e, pinned");
  });

  await t.test("keys can be relabeled, and an invalid label shows an error", async () => {
    await studio.getEditorKey("z").focus();
    await keyboard.press("Q");
    await studio.fillField("Also", "Z ß");
    assert.equal((await studio.findLayoutKey("q")).also, "zß");
    await studio.fillField("Letter", "th");
    await page.getByText("A key has one letter").waitFor();
    await page.getByLabel("Kind").selectOption("text");
    await studio.fillField("Types", ";");
    await page.locator("swipe-keyboard").getByRole("button", { name: ";" }).click();
    await keyboardPage.expectText(";");
  });

  await t.test("rows make a split board with repeated letters", async () => {
    await keyboardPage.textArea.fill("");
    await page.getByLabel("Rows of letters").fill("qwert__yuiop\nasdfg__ghjkl\nzxcv __ vbnm");
    await studio.clickButton("Make the board");
    await studio.getEditorKey("g").nth(1).waitFor();
    await keyboardPage.swipeByMouse("world");
    await keyboardPage.expectText("world");
  });

  await t.test("empty rows show an error and leave the layout unchanged", async () => {
    await page.getByLabel("Rows of letters").fill(" \n");
    await studio.clickButton("Make the board");
    await page.getByText("There are no rows").waitFor();
    assert.equal((await studio.getLayout()).keys.length, 28);
  });

  await t.test("rows may be in any script", async () => {
    await keyboardPage.textArea.fill("");
    await page.getByLabel("Rows of letters").fill("абвгдежз\nийклмноп\nрстуфхцч\nшщъыьэюя");
    await studio.clickButton("Make the board");
    await studio.getEditorKey("я").waitFor();
    await page.getByLabel("Language", { exact: true }).selectOption("ru");
    await page.getByText("Every Russian letter has a key").waitFor();
    await keyboardPage.swipeByMouse("привет");
    await keyboardPage.expectText("привет");
  });

  await t.test(
    "a copy gets the selected language, and rows preserve a key's secondary letters",
    async () => {
      await page.getByLabel("Rows of letters").fill("a draft that belongs to the last layout");
      await page.getByLabel("Layout", { exact: true }).selectOption("jcuken");
      await studio.getEditorKey("й").waitFor();
      await page.getByLabel("Language", { exact: true }).selectOption("ru");
      const rows = page.getByLabel("Rows of letters");
      await rows.fill((await rows.inputValue()).replace("йц", "цй"));
      await studio.clickButton("Make the board");
      await page.locator("option", { hasText: "ЙЦУКЕН copy" }).waitFor({ state: "attached" });
      assert.equal((await studio.findLayoutKey("е")).also, "ё");

      await page.getByLabel("Layout", { exact: true }).selectOption("qwerty");
      await page.getByLabel("Language", { exact: true }).selectOption("nl");
      await studio.clickButton("Add row");
      assert.equal((await studio.getLayout()).language, "nl");
    },
  );
});

test("each edit is set on the keyboard once, and is parsed only if keys moved or changed size", async (t) => {
  const studio = await StudioPage.open(t, browser, url, desktopDevice);
  const { page } = studio;
  const calls = await page.evaluateHandle(() => {
    const calls: string[] = [];
    const keyboard = document.querySelector("swipe-keyboard");
    keyboard?.addEventListener("layoutchange", () => calls.push("layoutchange"));
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (this: Worker, ...args: unknown[]) {
      if (JSON.stringify(args[0]).includes("importLayout")) calls.push("importLayout");
      Reflect.apply(postMessage, this, args);
    };
    return calls;
  });
  const takeCalls = () => calls.evaluate((calls) => calls.splice(0));

  await studio.dragByMouse(await studio.getKeyCenter("h"), await studio.getKeyCenter("q"));
  assert.deepEqual(await takeCalls(), ["layoutchange"]);
  await studio.clickButton("Add row");
  const rowCalls = await takeCalls();
  assert.deepEqual(
    rowCalls.filter((call) => call !== "importLayout"),
    ["layoutchange"],
  );
});

test("the key pitch follows an edit that changes the spacing of the keys", async (t) => {
  const studio = await StudioPage.open(t, browser, url, desktopDevice);
  await studio.applyRows("a_b_c_d\ne_f_g_h");
  await studio.page.waitForFunction(() => {
    const { keys = [], pitch } = document.querySelector("swipe-keyboard")?.currentLayout ?? {};
    return keys.length === 8 && pitch;
  });
  const expected = (await readLayout(JSON.stringify(await studio.getLayout()))).pitch;
  await studio.page.waitForFunction(
    (x) =>
      Math.abs((document.querySelector("swipe-keyboard")?.currentLayout?.pitch.x ?? 0) - x) < 0.002,
    expected.x,
  );
});

test("the tabs can be operated with the arrow keys, Home and End", async (t) => {
  const { page } = await StudioPage.open(t, browser, url, desktopDevice);
  await page.getByRole("tab", { name: "Score" }).focus();
  for (const [key, expected] of [
    ["ArrowLeft", "Optimise"],
    ["ArrowRight", "Score"],
    ["End", "Optimise"],
    ["Home", "Score"],
    ["ArrowRight", "Swipe"],
  ] as const) {
    await page.keyboard.press(key);
    assert.equal(await page.locator("[aria-selected=true]:focus").textContent(), expected);
    assert.equal(await page.getByRole("tabpanel").getAttribute("aria-label"), expected);
  }
});

test("the layout store", async (t) => {
  const studio = await StudioPage.open(t, browser, url);
  const { page } = studio;

  await t.test("layouts can be renamed, duplicated, deleted and restored", async () => {
    await studio.fillField("Name", "First");
    await studio.clickButton("Duplicate");
    assert.deepEqual(await studio.listUserLayoutTitles(), ["First", "First copy"]);
    await studio.clickButton("Delete layout");
    await studio.expectNotification(/Deleted/);
    assert.deepEqual(await studio.listUserLayoutTitles(), ["First"]);
    await studio.clickButton("Bring it back");
    assert.deepEqual(await studio.listUserLayoutTitles(), ["First", "First copy"]);
  });

  await t.test("edits in two tabs do not overwrite each other", async () => {
    const otherTab = await page.context().newPage();
    await otherTab.goto(url);
    await otherTab.getByLabel("Name").fill("Second");
    await otherTab.getByRole("button", { name: "Duplicate" }).click();
    await page.locator("#layout option", { hasText: "Second copy" }).waitFor({ state: "attached" });
    await otherTab.close();
    await page.getByRole("group", { name: "Second keyboard" }).waitFor();
    await studio.clickButton("Duplicate");
    assert.deepEqual(await studio.listUserLayoutTitles(), [
      "First",
      "Second",
      "Second copy",
      "Second copy 2",
    ]);
  });

  await t.test("a layout with a newer format version is not overwritten", async () => {
    const newerVersionItem = '{"version":2,"board":{}}';
    await page.evaluate(
      (text) => localStorage.setItem("anyswipe.layout.kept-x", text),
      newerVersionItem,
    );
    await page.reload();
    await page.getByText("from a later version").waitFor();
    await studio.clickButton("Add row");
    assert.equal(
      await page.evaluate(() => localStorage["anyswipe.layout.kept-x"]),
      newerVersionItem,
    );
    await page.evaluate(() => localStorage.removeItem("anyswipe.layout.kept-x"));
  });

  await t.test("full storage shows an error, and editing continues in memory", async () => {
    await page.evaluate(() => {
      for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
          localStorage.setItem(`filler-${size}`, "x".repeat(size));
        } catch {}
      }
    });
    await studio.clickButton("Duplicate");
    await page.getByText("storage is full").waitFor();
    assert.equal((await studio.listUserLayoutTitles()).length, 5);
  });
});

test("if storage is forbidden, the studio shows an error and still works", async (t) => {
  const studio = await StudioPage.open(t, browser, url);
  const { page } = studio;
  await page.addInitScript(() =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    }),
  );
  await page.reload();
  await studio.clickButton("Add column");
  await page.getByText("will not store anything").waitFor();
  assert.deepEqual(await studio.listUserLayoutTitles(), ["QWERTY copy"]);
  await studio.keyboardPage.swipe("hello");
  await studio.keyboardPage.expectText("hello");
});
