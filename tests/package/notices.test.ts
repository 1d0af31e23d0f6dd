// Checks notices.txt against the code and data that the package and the site contain.
import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { languages, layouts } from "anyswipe";
import { rootDirectory } from "../../wasm/package/paths.ts";

const readText = (path: string) => readFileSync(join(rootDirectory, path), "utf8");
const readMatchingFiles = (pattern: string) =>
  globSync(pattern, { cwd: rootDirectory }).map(readText);

const notices = readText("dist/notices.txt");
const sections = notices.split(`\n${"-".repeat(80)}\n\n`);
const hasSection = (title: string) => sections.some((text) => text.startsWith(`${title}\n\n`));

test("the site ships the same notices as the package", () => {
  assert.equal(readText("build/site/notices.txt"), notices);
});

test("each lexicon has its license, and those of its sources", () => {
  const table = JSON.parse(readText("languages.json"));
  assert.ok(languages.length > 1);
  for (const code of languages) {
    const { name, dictionaries } = table[code];
    const text = sections.find((text) => text.startsWith(`Anyswipe's ${name} lexicon`)) ?? "";
    assert.match(text, /CC BY-SA 4\.0/, code);
    for (const source of ["wordfreq", ...dictionaries]) {
      assert.ok(text.includes(`== ${source} `), `${code} credits ${source}`);
    }
  }
});

test("each context model has its license", () => {
  const files = globSync("*.context.gz", { cwd: join(rootDirectory, "dist") });
  assert.ok(files.length > 0);
  for (const file of files)
    assert.ok(
      notices.includes(
        readMatchingFiles(`models/**/${file.replace(/gz$/, "LICENSE.txt")}`)[0] ?? "\0",
      ),
      file,
    );
});

test("the models' data and the layouts' designers are credited", () => {
  const designers = Object.values(layouts).map(({ credit }) => String(credit));
  for (const credit of ["How We Swipe", "Tatoeba", ...designers]) {
    assert.ok(notices.includes(credit), credit);
  }
});

test("each imported npm package and its dependencies have a license notice", () => {
  const importedPackages = readMatchingFiles("{wasm,web}/**/*.ts")
    .filter((source) => !/from "(esbuild|vite|node:)/.test(source)) // these run only in the build
    .map((source) => source.replace(/^import type [^;]*;/gm, "")) // these add no code
    .flatMap(
      (source) => source.match(/(?<=(?:from |import ?\(?)")(@[\w-]+\/)?[\w-]+(?=["/])/g) ?? [],
    )
    .filter((name) => !["anyswipe", "onnxruntime-web"].includes(name));
  const dependencyNames = importedPackages
    .flatMap((name) => JSON.parse(readText(`node_modules/${name}/package.json`)).dependencies ?? [])
    .flatMap(Object.keys)
    .filter((name) => !name.startsWith("@types/"));
  assert.ok(importedPackages.includes("lit-html") && dependencyNames.includes("xmlchars"));
  for (const name of new Set([...importedPackages, ...dependencyNames, "vite"])) {
    assert.ok(hasSection(name) || notices.includes(`\n${name}: Copyright`), name);
  }
});

test("each library in the WebAssembly has its license", () => {
  const compiledLibraries = ["JSON for Modern C++", "UTF8-CPP", "Emscripten", "musl", "libc++"];
  for (const title of ["ONNX Runtime", ...compiledLibraries]) assert.ok(hasSection(title), title);

  // The source paths in ONNX Runtime's error messages reveal some of its dependencies.
  const [runtime = ""] = readMatchingFiles("dist/ort-wasm-simd-*.wasm");
  const runtimeDependencies = new Set(runtime.match(/(?<=_deps\/)\w+(?=-src\/)/g));
  assert.ok(runtimeDependencies.size > 0);
  for (const name of runtimeDependencies) assert.ok(notices.includes(`== ${name} ==`), name);
});
