import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { after, test } from "node:test";
import { launchChromium } from "../../support/chromium.ts";
import { KeyboardPage } from "../../support/keyboard-page.ts";
import { assertGoldensMatch, modelPaths } from "../../support/package.ts";
import { serveDirectory, subPath } from "../../support/site.ts";

const plainPage = `<!doctype html>
  <meta name="viewport" content="width=device-width">
  <script type="module" src="keyboard.js"></script>
  <swipe-keyboard for="message" layout="dvorak" language="en"></swipe-keyboard>
  <textarea id="message"></textarea>`;

const [browser, site] = await Promise.all([launchChromium(), serveDirectory("dist")]);
after(() => Promise.all([browser.close(), site.close()]));
site.intercept = async ({ url }, response) => {
  const model = modelPaths.find((path) => url === `${subPath}models/${basename(path)}`);
  if (model) response.end(await readFile(model));
  else if (url === subPath) response.setHeader("content-type", "text/html").end(plainPage);
  return response.writableEnded;
};

test("on a page without a bundler", async (t) => {
  const keyboardPage = await KeyboardPage.open(t, browser, site.url);
  const { page, textArea } = keyboardPage;
  const keyboard = page.locator("swipe-keyboard");
  await keyboardPage.waitForEngine("neural");

  await t.test("the element types, fires input events, and stores nothing", async () => {
    await textArea.evaluate((area: HTMLTextAreaElement) => {
      area.oninput = () => area.setAttribute("data-input-value", area.value);
    });
    await keyboardPage.swipe("hello");
    await keyboardPage.tap("enter");
    await keyboardPage.swipe("world");
    await keyboardPage.expectText("Hello\nWorld");
    assert.equal(await textArea.getAttribute("data-input-value"), "Hello\nWorld");
    assert.equal(await textArea.getAttribute("inputmode"), "none");
    assert.deepEqual(
      await page.evaluate(() => [
        document.querySelector("swipe-keyboard")?.profile,
        localStorage.length,
      ]),
      [null, 0],
    );
  });

  await t.test("it follows its layout attribute, and keeps the last valid layout", async () => {
    await textArea.fill("");
    await keyboard.evaluate((element) => element.setAttribute("layout", "azerty"));
    await keyboard.evaluate((element) => element.setAttribute("layout", "nonesuch"));
    await keyboardPage.expectStatus(/[Uu]nknown layout "nonesuch"/);
    assert.equal(await page.locator("[data-letter]").first().textContent(), "a");
    await keyboardPage.swipe("water");
    await keyboardPage.expectText("Water");
  });

  await t.test("it can be moved in the page", async () => {
    await keyboard.evaluate((element) => document.body.append(element));
    await keyboardPage.swipe("music");
    await keyboardPage.expectText("Water music");
  });

  await t.test("it adopts a profile property that was set before its upgrade", async () => {
    const hasOwnProfile = await page.evaluate(() => {
      const unupgraded = document.implementation
        .createHTMLDocument()
        .createElement("swipe-keyboard");
      unupgraded.profile = null;
      document.body.append(unupgraded);
      unupgraded.remove();
      return Object.hasOwn(unupgraded, "profile");
    });
    assert.equal(hasOwnProfile, false);
  });

  await t.test(
    "an invalid layout set before connection falls back to the default, and is reported",
    async () => {
      await page.evaluate(async () => {
        const [byScript, byAttribute] = [0, 1].map(() => document.createElement("swipe-keyboard"));
        byAttribute.setAttribute("layout", "dvorack");
        await byScript.setLayout("dvorack").catch(() => {});
        do await new Promise((resolve) => setTimeout(resolve));
        while (!byAttribute.currentLayout);
        document.body.append(byScript, byAttribute);
      });
      await keyboard.nth(1).locator("[data-letter=q]").waitFor();
      await keyboard
        .nth(2)
        .getByText(/[Uu]nknown layout "dvorack"/)
        .first()
        .waitFor();
      await keyboard.evaluateAll((all) => all.slice(1).map((extra) => extra.remove()));
    },
  );

  await t.test("it reports a for attribute that matches no field", async () => {
    await keyboard.evaluate((element) => element.setAttribute("for", "nothing"));
    await keyboardPage.tap("a");
    await keyboardPage.expectStatus(/"for" attribute/);
    assert.equal(await textArea.getAttribute("inputmode"), null);
  });

  for (const name of modelPaths.map((path) => basename(path))) {
    await t.test(`${name} reproduces its golden outputs`, async () => {
      const { goldenDifferences } = await page.evaluate(
        async ({ library, model }) => {
          const { createDecoder }: typeof import("anyswipe") = await import(library);
          const lexicon = new TextEncoder().encode("word\n");
          const decoder = await createDecoder({ engine: "template", lexicon });
          return decoder.loadModel(model).finally(() => decoder.dispose());
        },
        { library: `${site.url}index.js`, model: `models/${name}` },
      );
      assertGoldensMatch(goldenDifferences);
    });
  }
});
