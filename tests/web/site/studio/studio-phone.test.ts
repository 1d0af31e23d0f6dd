import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchChromium } from "../../../support/chromium.ts";
import { serveDirectory } from "../../../support/site.ts";
import { StudioPage } from "../../../support/studio-page.ts";

const [browser, site] = await Promise.all([launchChromium(), serveDirectory("build/site")]);
after(() => Promise.all([browser.close(), site.close()]));
const url = `${site.url}studio/`;

const smallPhone = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

test("the studio on a small phone", async (t) => {
  const studio = await StudioPage.open(t, browser, url, smallPhone);
  const { page } = studio;

  await t.test("a vertical drag moves the selected key", async () => {
    await studio.getEditorKey("w").tap();
    await studio.dragByTouch(await studio.getKeyCenter("w"), await studio.getKeyCenter("x"));
    assert.ok((await studio.findLayoutKey("w")).cy > 0.8);
    assert.equal(await page.evaluate("scrollY"), 0);
  });

  await t.test("a vertical drag from any other key scrolls, and selects nothing", async () => {
    const expected = (await studio.getLayout()).keys;
    const from = await studio.getKeyCenter("b");
    await studio.dragByTouch(from, { ...from, x: from.x + 6, y: from.y - 100 });
    await page.waitForFunction(() => scrollY > 0);
    assert.deepEqual((await studio.getLayout()).keys, expected);
    assert.equal(await studio.getEditorKey("w").getAttribute("aria-pressed"), "true");
  });

  await t.test("no form control has a font under 16 px, at which iOS zooms", async () => {
    for (const name of ["Score", "Optimise"]) await page.getByRole("tab", { name }).click();
    const smallControls = await page
      .locator("input, select, textarea")
      .evaluateAll((controls) =>
        controls
          .filter((control) => Number.parseFloat(getComputedStyle(control).fontSize) < 16)
          .map((control) => control.outerHTML.slice(0, 80)),
      );
    assert.deepEqual(smallControls, []);
  });
});
