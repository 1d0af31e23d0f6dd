// Builds examples/check-in against the installed package, and fills in its form by touch.
import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { rootDirectory } from "../../wasm/package/paths.ts";
import { launchChromium } from "../support/chromium.ts";
import { KeyboardPage } from "../support/keyboard-page.ts";
import { serveDirectory, subPath } from "../support/site.ts";
import type { ConsumerProject } from "./consumer-project.ts";

const exampleDirectory = join(rootDirectory, "examples/check-in");
const sourceFiles = ["index.html", "main.tsx", "vite.config.js"];
const readLines = (file: string) =>
  readFileSync(join(exampleDirectory, file), "utf8").trimEnd().split("\n");
const readManifest = (directory: string) =>
  JSON.parse(readFileSync(join(directory, "package.json"), "utf8"));

/** Each expected error shows that a type has not decayed to `any`. */
const typedComponent = `import type { SwipeKeyboard } from "anyswipe/keyboard";
  import { useRef } from "react";

  export function Keyboard() {
    const ref = useRef<SwipeKeyboard>(null);
    return <>
      <swipe-keyboard ref={ref} key="a" className="a" for="a" learn size={80}
        style={{ "--anyswipe-key": "red", margin: 0 }} labels={{ shift: "Umschalt" }}
        onfunctionkey={({ detail }) => ref.current?.setLayout(detail.action)} />
      {/* @ts-expect-error */}
      <swipe-keyboard position="top" />
      {/* @ts-expect-error */}
      <swipe-keyboard onswipe={({ detail }) => detail.action} />
      {/* @ts-expect-error */}
      <swipe-keyboard ref={useRef<HTMLInputElement>(null)} />
    </>;
  }`;

/** The declaration that the manual of version 0.1.0 told projects to paste. */
const pastedDeclaration = `import "anyswipe/keyboard";
  declare module "react" {
    namespace JSX {
      interface IntrinsicElements {
        "swipe-keyboard": { for: string; layout?: string; language?: string };
      }
    }
  }
  export const keyboard = <swipe-keyboard for="message" />;`;

export function testCheckInExample(consumer: ConsumerProject): void {
  const { dependencies, devDependencies } = readManifest(exampleDirectory);
  const { anyswipe: _, ...libraries } = { ...dependencies, ...devDependencies };

  test("the check-in example has under 60 lines, 300 words and the tested libraries", () => {
    assert.ok(sourceFiles.flatMap(readLines).length < 60);
    assert.equal(new Set(readLines("words.txt")).size, 300);
    const { version, devDependencies: testedLibraries } = readManifest(rootDirectory);
    assert.equal(dependencies.anyswipe, `file:../../anyswipe-${version}.tgz`);
    assert.deepEqual({ ...testedLibraries, ...libraries }, testedLibraries);
  });

  test("the declarations type JSX, and accept a project's own declaration", () => {
    consumer.linkPackages(...Object.keys(libraries));
    const options = "--strict --noEmit --module preserve --jsx react-jsx".split(" ");
    for (const source of [typedComponent, pastedDeclaration]) {
      consumer.writeFile("component.tsx", source);
      consumer.runTool("tsc", [...options, "component.tsx"]);
    }
  });

  test("the check-in example builds, is filled in by touch, and remounts with no request", async (t) => {
    for (const file of [...sourceFiles, "tsconfig.json", "words.txt"])
      cpSync(join(exampleDirectory, file), join(consumer.directory, "check-in", file));
    consumer.runTool("tsc", ["-p", "check-in"]);
    // React's development build, in which StrictMode has an effect.
    const vite = join(rootDirectory, "node_modules/.bin/vite");
    consumer.run("env", ["NODE_ENV=development", vite, "build", "check-in", "--base", subPath]);
    const site = await serveDirectory(join(consumer.directory, "check-in/dist"));
    const browser = await launchChromium();
    try {
      await fillInForm(await KeyboardPage.open(t, browser, site.url), site.requests);
    } finally {
      t.after(() => Promise.all([browser.close(), site.close()]));
    }
  });
}

async function fillInForm(keyboardPage: KeyboardPage, requests: string[]): Promise<void> {
  const { page } = keyboardPage;
  const waitForField = async (name: string) => {
    await page.locator(`[name=${name}][inputmode=none]:focus`).waitFor();
    await keyboardPage.waitForEngine("neural");
    await keyboardPage.waitForSuggestions();
  };
  const moveToField = async (name: string) => {
    await keyboardPage.tap("enter");
    await waitForField(name);
  };
  await page.getByLabel("Name").tap();
  await waitForField("name");
  await keyboardPage.swipe("maria", "okonkwo");
  await moveToField("email");
  await keyboardPage.tap("m");
  await keyboardPage.tapText("@");
  await keyboardPage.swipe("example");
  await keyboardPage.tapText(".com");
  await moveToField("phone");
  await keyboardPage.tapText(..."+345");
  await moveToField("requests");
  await keyboardPage.swipe("breakfast", "gracias");
  await moveToField("pin");
  await keyboardPage.tapText(..."1243");
  const values = await page
    .locator("form")
    .evaluate((form: HTMLFormElement) => [...new FormData(form).values()]);
  assert.deepEqual(values, ["Maria Okonkwo", "m@example.com", "+345", "Breakfast gracias", "1243"]);

  const [requestCount, workers] = [requests.length, page.workers()];
  await keyboardPage.tap("enter");
  await page.getByText("Welcome, Maria Okonkwo").waitFor();
  assert.equal(await page.locator("swipe-keyboard").count(), 0);
  await page.getByText("Next guest").tap();
  await page.getByLabel("Name").tap();
  await waitForField("name");
  await keyboardPage.swipe("okonkwo");
  await moveToField("email");
  assert.equal(await page.getByLabel("Name").inputValue(), "Okonkwo");
  assert.deepEqual(requests.slice(requestCount), []);
  assert.ok(workers.length === 1 && page.workers().every((worker) => worker === workers[0]));
}
