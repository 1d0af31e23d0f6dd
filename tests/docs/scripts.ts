// Runs the manual's TypeScript in Node, and its HTML, JavaScript and React in Chromium.
import assert from "node:assert/strict";
import { after, type TestContext } from "node:test";
import { build } from "esbuild";
import type { Browser } from "playwright-core";
import { launchChromium } from "../support/chromium.ts";
import { KeyboardPage } from "../support/keyboard-page.ts";
import { getBuiltInLayout, qwerty } from "../support/package.ts";
import { serveDirectory } from "../support/site.ts";
import { generateSwipe } from "../support/swipes.ts";
import { findExample } from "./manual.ts";
import type { ExampleProject } from "./project.ts";
import type { ExampleCheck } from "./samples.ts";

/** Defines the variables that the examples use but do not declare. */
const preamble = `
  const points = ${JSON.stringify(generateSwipe("tomorrow", qwerty))};
  const nextPoints = ${JSON.stringify(generateSwipe("morning", qwerty))};
  const layoutJson = ${JSON.stringify(JSON.stringify(getBuiltInLayout("dvorak")))};
  const fileText = layoutJson;`;

/** Type-checks `file` against the declarations in dist/. */
function checkTypes(project: ExampleProject, file: string): void {
  const options = "--strict --noEmit --module nodenext --target es2022 --jsx react-jsx".split(" ");
  project.runTool("tsc", [...options, file]);
}

export const runInNode: ExampleCheck = (code, project) => {
  project.writeFile("sample.ts", `${preamble}\n${code}`);
  checkTypes(project, "sample.ts");
  assert.doesNotMatch(project.run("node", ["sample.ts"], { quiet: true }), /undefined|NaN/);
};

let browser: Promise<Browser> | undefined;
after(async () => (await browser)?.close());

/** Opens a page that has the manual's import map, and swipes "hello" on it. */
async function openPageAndSwipe(
  body: string,
  project: ExampleProject,
  t: TestContext,
): Promise<KeyboardPage> {
  const head = '<!doctype html><meta name="viewport" content="width=device-width">';
  project.writeFile(
    "index.html",
    head + findExample("docs/guide/embedding.md", "importmap") + body,
  );
  const site = await serveDirectory(project.directory);
  t.after(() => site.close());
  browser ??= launchChromium();
  const keyboardPage = await KeyboardPage.open(t, await browser, site.url);
  await keyboardPage.waitForEngine("neural");
  await keyboardPage.swipe("hello");
  await keyboardPage.expectText("Hello");
  return keyboardPage;
}

export const runInPage: ExampleCheck = async (code, project, t) =>
  void (await openPageAndSwipe(code, project, t));

export const checkProfilePersistence: ExampleCheck = async (code, project, t) => {
  const element = findExample("docs/reference/keyboard.md", "<swipe-keyboard").replace(
    " for=",
    " learn for=",
  );
  const keyboardPage = await openPageAndSwipe(
    `${element}<script type="module">${code}</script>`,
    project,
    t,
  );
  const { page } = keyboardPage;
  await keyboardPage.tap("enter");
  await page.waitForFunction(() => localStorage.length > 0);
  await page.reload();
  const words = await page.evaluate(() => document.querySelector("swipe-keyboard")?.learntWords());
  assert.deepEqual(words, [{ word: "hello", count: 1 }]);
};

export const runInReact: ExampleCheck = async (code, project, t) => {
  project.writeFile("message.tsx", code);
  checkTypes(project, "message.tsx");
  const contents = `
    import { StrictMode } from "react";
    import { createRoot } from "react-dom/client";
    import Message from "./message.tsx";
    createRoot(document.querySelector("main")).render(<StrictMode><Message /></StrictMode>);`;
  await build({
    absWorkingDir: project.directory,
    stdin: { contents, loader: "jsx", resolveDir: project.directory },
    outfile: "app.js",
    bundle: true,
    format: "esm",
    jsx: "automatic",
    external: ["anyswipe"],
  });
  const body = '<main></main><script type="module" src="app.js"></script>';
  const keyboardPage = await openPageAndSwipe(body, project, t);
  await keyboardPage.swipe("world");
  await keyboardPage.expectText("Hello world");
  assert.equal(await keyboardPage.page.locator("output").textContent(), "11 characters");
};
