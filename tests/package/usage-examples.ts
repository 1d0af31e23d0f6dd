// Runs the manual's examples against an installed package, for each installation method.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type TestContext, test } from "node:test";
import { promisify } from "node:util";
import type { Configuration, Stats } from "webpack";
import { rootDirectory } from "../../wasm/package/paths.ts";
import { findExample } from "../docs/manual.ts";
import { launchChromium } from "../support/chromium.ts";
import { KeyboardPage } from "../support/keyboard-page.ts";
import { serveDirectory, subPath } from "../support/site.ts";
import { generateSwipe } from "../support/swipes.ts";
import type { ConsumerProject } from "./consumer-project.ts";

const elementExample = findExample("README.md", "<swipe-keyboard");
const head = '<!doctype html><meta name="viewport" content="width=device-width">';

async function expectSwipeTypes(t: TestContext, url: string): Promise<void> {
  const browser = await launchChromium();
  try {
    const keyboardPage = await KeyboardPage.open(t, browser, url);
    await keyboardPage.waitForEngine("neural");
    await keyboardPage.swipe("hello");
    await keyboardPage.page.waitForFunction(() => document.querySelector("textarea")?.value);
    assert.match(await keyboardPage.textArea.inputValue(), /^hello ?$/i);
  } finally {
    t.after(() => browser.close());
  }
}

async function expectSiteTypes(t: TestContext, directory: string): Promise<void> {
  const site = await serveDirectory(directory);
  t.after(() => site.close());
  await expectSwipeTypes(t, site.url);

  assert.deepEqual(
    site.requests.filter((path) => !path.startsWith(subPath) && path !== "/favicon.ico"),
    [],
  );
  const files = site.requests.map((path) => basename(path));
  const languages = files.filter((file) => file.endsWith(".gz")).map((file) => file.split(".")[0]);
  assert.deepEqual([...new Set(languages)], ["en"], "no other language is downloaded");
  assert.ok(!files.some((file) => file.startsWith("tools")), "the layout tools are not downloaded");
}

function listDeployedLanguages(directory: string): string[] {
  // emoji.gz is shared by all languages.
  const files = readdirSync(directory).filter((file) => /^(?!emoji).*\.gz$/.test(file));
  return [...new Set(files.map((file) => file.split(".")[0] as string))].sort();
}

export function testUsageExamples(consumer: ConsumerProject): void {
  test("decodes a swipe in Node, which then exits by itself", () => {
    const qwerty = JSON.parse(readFileSync(join(rootDirectory, "layouts/qwerty.json"), "utf8"));
    consumer.writeFile(
      "decode.js",
      `const points = ${JSON.stringify(generateSwipe("tomorrow", qwerty))};
      ${findExample("README.md", "createDecoder")}
      console.log(decoder.engine, best.word);`,
    );
    assert.equal(consumer.run("node", ["decode.js"], { quiet: true }), "neural tomorrow\n");
    const withGlobalWorker = ["--experimental-web-worker", "decode.js"];
    assert.equal(consumer.run("node", withGlobalWorker), "neural tomorrow\n");
  });

  test("the README's element example works in a plain page with an import map", async (t) => {
    const importMap = findExample("docs/guide/embedding.md", "importmap");
    consumer.writeFile("index.html", head + importMap + elementExample);
    await expectSiteTypes(t, consumer.directory);
  });

  test("the README's element example works in a Vite production build with no configuration", async (t) => {
    consumer.writeFile("app/index.html", head + elementExample);
    consumer.runTool("vite", ["build", "app", "--base", subPath]);
    await expectSiteTypes(t, join(consumer.directory, "app/dist"));
  });

  test("the manual's Vite configuration deploys only its languages", async (t) => {
    consumer.writeFile("limited/index.html", head + elementExample);
    consumer.writeFile(
      "limited/vite.config.js",
      findExample("docs/guide/embedding.md", "createVitePlugin"),
    );
    consumer.runTool("vite", ["build", "limited", "--base", subPath]);
    const directory = join(consumer.directory, "limited/dist");
    assert.deepEqual(listDeployedLanguages(join(directory, "assets")), ["en", "fr"]);
    await expectSiteTypes(t, directory);
  });

  /** Builds the README's element example in the directory `name`. Returns the output directory. */
  async function buildWithWebpack(name: string, configuration: Configuration): Promise<string> {
    const { default: webpack } = await import("webpack");
    const [, script = "", markup] = elementExample.match(/<script.*?>(.*)<\/script>(.*)/s) ?? [];
    consumer.writeFile(`${name}/src/index.js`, script);
    consumer.writeFile(
      `${name}/dist/index.html`,
      `${head}<script defer src="main.js"></script>${markup}`,
    );
    const context = join(consumer.directory, name);
    const stats = await promisify<Configuration, Stats | undefined>(webpack)({
      context,
      mode: "production",
      ...configuration,
      // Assets keep their names instead of getting hashes, so that the downloads can be identified.
      output: { path: join(context, "dist"), assetModuleFilename: "[name][ext]" },
    });
    assert.equal((stats as Stats).toString("errors-warnings"), "webpack compiled successfully");
    return join(context, "dist");
  }

  test("without the plugin, webpack warns only of the sizes of assets", async (t) => {
    await expectSiteTypes(t, await buildWithWebpack("packed", { performance: false }));
  });

  test("the webpack plugin deploys only its languages, with no warning at all", async (t) => {
    const { createWebpackPlugin }: typeof import("anyswipe/bundlers") = await import(
      join(consumer.packageDirectory, "dist/bundlers.js")
    );
    assert.throws(() => createWebpackPlugin({ languages: ["tlh"] }), /"languages" has "tlh"/);
    const plugins = [createWebpackPlugin({ languages: ["en"] })];
    const directory = await buildWithWebpack("limited-packed", { plugins });
    assert.deepEqual(listDeployedLanguages(directory), ["en"]);
    await expectSiteTypes(t, directory);
  });

  // Vite pre-bundles dependencies into another directory, which can break their relative asset
  // URLs.
  test("the README's element example works under Vite's development server", async (t) => {
    const { createServer } = await import("vite");
    consumer.writeFile("index.html", head + elementExample);
    const vite = await createServer({
      root: consumer.directory,
      configFile: false,
      logLevel: "warn",
      server: { host: "127.0.0.1", port: 0 },
    });
    t.after(() => vite.close());
    await vite.listen();
    await expectSwipeTypes(t, vite.resolvedUrls?.local[0] ?? "");
  });
}
