import assert from "node:assert/strict";
import { after, test } from "node:test";
import { layouts } from "anyswipe";
import { launchChromium } from "../../../support/chromium.ts";
import { serveDirectory } from "../../../support/site.ts";
import { desktopDevice, StudioPage } from "../../../support/studio-page.ts";

const [browser, site] = await Promise.all([launchChromium(), serveDirectory("build/site")]);
after(() => Promise.all([browser.close(), site.close()]));
const url = `${site.url}studio/`;

const listActions = async (studio: StudioPage) =>
  ((await studio.getLayout()).function_keys ?? []).map(({ action, text }) => text ?? action).sort();

const swapFirstTwoLetters = (rows: string) => rows.replace(/(\p{L})(\p{L})/u, "$2$1");

test("rows of letters", async (t) => {
  const studio = await StudioPage.open(t, browser, url, desktopDevice);
  const { page } = studio;
  const rowsTextArea = page.getByLabel("Rows of letters");

  await t.test("unchanged rows leave every built-in layout unchanged", async () => {
    for (const [name, { keys }] of Object.entries(layouts)) {
      await studio.openLayout(name);
      // The trailing line makes it a draft, so that it is parsed and applied.
      await studio.applyRows(`${await rowsTextArea.inputValue()}\n`);
      assert.deepEqual((await studio.getLayout()).keys, keys, name);
    }
    assert.deepEqual(await studio.listUserLayoutTitles(), []);
  });

  await t.test("swapping two letters changes nothing else", async () => {
    for (const name of ["kasroz", "dvorak", "ukrainian"]) {
      await studio.openLayout(name);
      const before = await studio.getLayout();
      const rows = swapFirstTwoLetters(await rowsTextArea.inputValue());
      await studio.applyRows(rows);
      const actual = await studio.getLayout();
      assert.equal(await rowsTextArea.inputValue(), rows);
      assert.equal(actual.aspect, before.aspect);
      assert.deepEqual(actual.function_keys, before.function_keys);
      const movedKeys = before.keys.filter(({ letter, cx, cy }) => {
        const key = actual.keys.find((key) => key.letter === letter);
        return !key || Math.hypot(key.cx - cx, key.cy - cy) > 1e-4;
      });
      assert.equal(movedKeys.length, 2, name);
    }
  });

  for (const rows of [
    "qwfpbjluy;\narstgmneio\nzxcdvkh,./",
    "qwertyuiop\nasdfghjkl_\nzxcvbnm___",
    "1234567890\nqwertyuiop\n_asdfghjkl\nzxcvbnm",
    "_a_b_c_\n_\n_d_e_f_",
    "क ि ख ्\nग घ",
  ]) {
    await t.test(`${JSON.stringify(rows)} round-trips, and is idempotent`, async () => {
      await studio.openLayout("qwerty");
      await studio.applyRows(rows);
      const { keys, function_keys } = await studio.getLayout();
      assert.equal((await rowsTextArea.inputValue()).replaceAll(" ", ""), rows.replaceAll(" ", ""));
      await studio.clickButton("Make the board");
      await studio.applyRows(`${rows}\n`);
      const actual = await studio.getLayout();
      assert.deepEqual([actual.keys, actual.function_keys], [keys, function_keys]);
    });
  }

  await t.test("a longer row preserves function keys, other rows and pins", async () => {
    await studio.openLayout("qwerty");
    await studio.getEditorKey("z").click();
    await studio.fillField("Left", "1.25");
    await studio.getEditorKey("e").click();
    await studio.clickButton("Pin");
    const before = await studio.getLayout();
    await studio.applyRows((await rowsTextArea.inputValue()).replace("l", "lñ"));
    const actual = await studio.getLayout();
    assert.deepEqual(actual.keys.slice(-7), before.keys.slice(-7));
    assert.deepEqual([actual.function_keys, actual.aspect], [before.function_keys, before.aspect]);
    assert.deepEqual(await studio.listPinnedLetters(), ["e"]);

    await studio.applyRows(
      `123\n${swapFirstTwoLetters(await rowsTextArea.inputValue()).replace("qe", "eq")}`,
    );
    assert.deepEqual(await studio.listPinnedLetters(), ["e"]);
    assert.deepEqual(await listActions(studio), ["1", "2", "3", "backspace", "shift"]);
  });

  await t.test("a wider board preserves the space bars of a split layout", async () => {
    await studio.openLayout("kasroz");
    const expected = await listActions(studio);
    await studio.applyRows((await rowsTextArea.inputValue()).replace("z", "zé"));
    assert.deepEqual(await listActions(studio), expected);
    assert.equal(await page.getByText("These keys overlap").count(), 0);
  });

  await t.test("a key that types several characters survives a full row", async () => {
    await studio.openLayout("qwerty");
    await studio.getEditorKey("shift").click();
    await page.getByLabel("Kind").selectOption("text");
    await studio.fillField("Types", ".com");
    await studio.applyRows("qwertyuiop\nasdfghjkl;\nzxcvbnm,./");
    assert.ok((await listActions(studio)).includes(".com"));
    await studio.expectNotification(/no room for backspace/);
  });

  await t.test("right-to-left letters are displayed in the board's order", async () => {
    const captureFirstCharacter = async (text: string) => {
      await rowsTextArea.fill(text);
      await rowsTextArea.blur();
      await rowsTextArea.scrollIntoViewIfNeeded();
      const box = await rowsTextArea.boundingBox();
      assert.ok(box);
      return page.screenshot({ clip: { x: box.x + 8, y: box.y + 8, width: 16, height: 30 } });
    };
    for (const row of ["קראט", "ض ص ث ق"]) {
      const expected = await captureFirstCharacter(row.slice(0, 1));
      assert.ok(expected.equals(await captureFirstCharacter(row)), row);
      assert.ok(!expected.equals(await captureFirstCharacter(row.slice(-1))), row);
    }
  });
});
