import assert from "node:assert/strict";
import { test } from "node:test";
import { AxeBuilder } from "@axe-core/playwright";
import { serveFormPage } from "../../support/form-page.ts";

const openPage = await serveFormPage();
const element = "<swipe-keyboard dock></swipe-keyboard>";
const createGap = (heightPx: number) => `<div style="height: ${heightPx}px"></div>`;

test("the dock", async (t) => {
  const { keyboardPage, page, keyboard, runWithBody, tapField, expectValue, expectResult } =
    await openPage(t);
  const waitUntilHidden = () => keyboard.waitFor({ state: "hidden" });
  const expectUncovered = (selector: string) =>
    expectResult(async () => {
      const [box, dock] = [
        await page.locator(selector).boundingBox(),
        await keyboard.boundingBox(),
      ];
      return Boolean(box && dock && box.y >= 0 && box.y + box.height <= dock.y);
    }, true);

  await runWithBody(
    "opens at the bottom on focus, in spite of a transformed ancestor, and has a hide key",
    `<input id="a"><input id="b" readonly><div style="scale: 0.5; overflow: hidden">${element}</div>`,
    async () => {
      assert.equal(await keyboard.isVisible(), false);
      await tapField("#a");
      const box = await keyboard.boundingBox();
      assert.deepEqual(
        [box?.x, box?.width, Math.round((box?.y ?? 0) + (box?.height ?? 0))],
        [0, 390, 780],
      );
      const { violations } = await new AxeBuilder({ page }).include("swipe-keyboard").analyze();
      assert.deepEqual(violations, []);
      await keyboardPage.swipe("hello");
      await page.getByRole("button", { name: "Hide keyboard" }).tap();
      await waitUntilHidden();
      await expectValue("#a", "Hello");
      await tapField("#a");
      await page.locator("#b").tap();
      await waitUntilHidden();
      await tapField("#a");
      await page.locator("#a").evaluate((input) => input.remove());
      await waitUntilHidden();
    },
  );

  for (const [name, html] of Object.entries({
    "at the end of a long page": `${createGap(2000)}<input id="a">`,
    "at the end of a page whose root has a height": `<style>html, body { height: 100% }</style>
      ${createGap(2000)}<input id="a">`,
    "in a scroller that fills the page": `<div style="height: 760px; overflow: auto">
      ${createGap(2000)}<input id="a"></div>`,
    "in a fixed bar": '<div style="position: fixed; bottom: 0"><input id="a"></div>',
    "in a sticky bar": `<div>${createGap(3000)}<p style="position: sticky; bottom: 0"><input id="a"></div>`,
  })) {
    await runWithBody(`reveals a field ${name}`, html + element, async () => {
      const getPageHeight = () => page.evaluate(() => document.documentElement.scrollHeight);
      const pageHeight = await getPageHeight();
      await tapField("#a");
      await expectUncovered("#a");
      await page.locator("#a").blur();
      await expectResult(getPageHeight, pageHeight);
      assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
    });
  }

  await runWithBody(
    "follows a field that grows, and one that was scrolled away",
    `${createGap(700)}<div id="a" contenteditable>Oh</div>${createGap(900)}${element}`,
    async () => {
      await tapField("#a");
      await keyboardPage.tap("enter", "enter", "enter", "a");
      await page.locator("#a").getByText("A").waitFor();
      await expectUncovered("#a");
      await page.evaluate(() => scrollTo(0, 0));
      await keyboardPage.tap("b");
      await expectUncovered("#a");
    },
  );

  await runWithBody(
    "does not move a button away from a tap or a slow click",
    `${createGap(2000)}<button onclick="this.value += 'x'">OK</button><input id="a">${element}`,
    async () => {
      const button = page.getByText("OK");
      await tapField("#a");
      await button.tap();
      await waitUntilHidden();
      await tapField("#a");
      await button.click({ delay: 100 });
      assert.equal(await button.getAttribute("value"), "xx");
    },
  );

  const dialogs = `<style>main { --anyswipe-key: rgb(255, 255, 0) }</style>
    <dialog><input id="a">${createGap(300)}<button>OK</button></dialog>`;
  const openDialog = async () => {
    await page.locator("dialog").evaluate((dialog: HTMLDialogElement) => dialog.showModal());
    await page.locator("dialog swipe-keyboard").waitFor();
  };
  for (const attribute of ["dock", ""]) {
    await runWithBody(
      `types into a modal dialog ${attribute ? "with" : "without"} the attribute, and then moves back`,
      `${dialogs}<main><swipe-keyboard ${attribute}></swipe-keyboard></main>`,
      async () => {
        await openDialog();
        await expectUncovered("dialog");
        await keyboardPage.swipe("hello");
        await expectValue("#a", "Hello");
        const keyColor = await page
          .locator("[data-letter=q]")
          .evaluate((key) => getComputedStyle(key, "::before").backgroundColor);
        assert.equal(keyColor, "rgb(255, 255, 0)");
        await page.keyboard.press("Escape");
        await page.locator("main > swipe-keyboard:not([popover])").waitFor({ state: "attached" });
      },
    );
  }

  await runWithBody(
    "survives the removal of a dialog, and a framework's edits of its original parent",
    `${dialogs}<main>${element}</main><input id="b">`,
    async () => {
      await openDialog();
      await keyboard.evaluate((keyboard) => {
        document.querySelector("main")?.insertBefore(document.createElement("hr"), keyboard);
      });
      await page.locator("dialog swipe-keyboard").waitFor();
      await page.locator("dialog").evaluate((dialog) => dialog.remove());
      await tapField("#b");
      await keyboardPage.swipe("hello");
      await expectValue("#b", "Hello");
      assert.equal(await page.locator("main > hr + swipe-keyboard").count(), 1);
    },
  );

  await runWithBody(
    "can be removed from its original parent while it is in a dialog",
    `${dialogs}<main>${element}</main>`,
    async () => {
      await openDialog();
      await keyboard.evaluate(
        (keyboard) => void document.querySelector("main")?.removeChild(keyboard),
      );
      assert.equal(await page.locator("swipe-keyboard, [inputmode]").count(), 0);
      assert.equal(await page.locator("main").innerHTML(), "");
    },
  );

  await runWithBody(
    "with a for attribute, opens only for that field",
    '<input id="a"><input id="b"><swipe-keyboard dock for="a"></swipe-keyboard>',
    async () => {
      await tapField("#a");
      await page.locator("#b").tap();
      await waitUntilHidden();
    },
  );
});
