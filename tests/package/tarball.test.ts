import assert from "node:assert/strict";
import { globSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { distDirectory, rootDirectory } from "../../wasm/package/paths.ts";
import { testCheckInExample } from "./check-in-example.ts";
import { ConsumerProject } from "./consumer-project.ts";
import { testUsageExamples } from "./usage-examples.ts";

const consumer = new ConsumerProject();
const readInstalledFile = (path: string) =>
  readFileSync(join(consumer.packageDirectory, path), "utf8");

before(() => {
  // dist/ is built already, as for every other test.
  consumer.run("npm", ["pack", "--ignore-scripts", rootDirectory]);
  const [tarball] = globSync("*.tgz", { cwd: consumer.directory });
  consumer.install("--offline", "--cache", "empty-cache", `./${tarball}`);
});
after(() => consumer.remove());

test("has no dependencies and no install script", () => {
  const { packages } = JSON.parse(
    readFileSync(join(consumer.directory, "package-lock.json"), "utf8"),
  );
  assert.deepEqual(Object.keys(packages), ["", "node_modules/anyswipe"]);
  assert.equal(packages["node_modules/anyswipe"].hasInstallScript, undefined);
  assert.deepEqual(readdirSync(consumer.packageDirectory), [
    "LICENSE",
    "README.md",
    "dist",
    "package.json",
  ]);
});

testUsageExamples(consumer);

// Vite ignores a missing file, but webpack fails.
test("every file that is resolved against import.meta.url exists", () => {
  const files = readdirSync(join(consumer.packageDirectory, "dist"));
  const referenced = files
    .filter((file) => file.endsWith(".js"))
    .map((file) => readInstalledFile(`dist/${file}`))
    .flatMap((script) => script.match(/[^"/]+(?=", ?import\.meta\.url\))/g) ?? []);
  const missing = referenced.filter((file) => !files.includes(file));
  assert.ok(referenced.includes("worker.js"));
  assert.deepEqual(missing, []);
});

test("importing the library and the tools defines, starts and fetches nothing", () => {
  consumer.writeFile(
    "import.js",
    `const touched = [];
    for (const name of ["Worker", "fetch", "WebAssembly", "document", "customElements",
        "localStorage", "indexedDB", "setTimeout", "setInterval"]) {
      Object.defineProperty(globalThis, name, { get: () => void touched.push(name) });
    }
    const before = Reflect.ownKeys(globalThis);
    await import("anyswipe");
    await import("anyswipe/tools");
    const added = Reflect.ownKeys(globalThis).filter((key) => !before.includes(key));
    console.log(JSON.stringify([...touched, ...added.map(String)]));`,
  );
  assert.equal(consumer.run("node", ["import.js"], { quiet: true }), "[]\n");
});

for (const [module, moduleResolution] of [
  ["nodenext", "nodenext"],
  ["esnext", "bundler"],
]) {
  test(`its declarations compile under strict ${moduleResolution} resolution`, () => {
    const compilerOptions = { module, moduleResolution, target: "es2022", types: [] };
    consumer.writeFile(
      "typed/tsconfig.json",
      JSON.stringify({
        compilerOptions: { ...compilerOptions, strict: true, skipLibCheck: false, noEmit: true },
      }),
    );
    // Each expected error shows that a type has not decayed to `any`.
    consumer.writeFile(
      "typed/main.ts",
      `import { type Candidate, createDecoder, layouts } from "anyswipe";
      import "anyswipe/keyboard";
      export * as tools from "anyswipe/tools";

      const decoder = await createDecoder({ layout: layouts.dvorak, language: "en" });
      export const words: Candidate[] = await decoder.decode([{ x: 0, y: 0, t: 0 }]);
      // @ts-expect-error
      await decoder.decode([{ x: 0 }]);

      const keyboard = document.createElement("swipe-keyboard");
      await keyboard.setLayout("colemak");
      // @ts-expect-error
      await keyboard.setLayout(1);
      keyboard.addEventListener("functionkey", ({ detail }) => detail.action.length);
      keyboard.addEventListener("click", ({ clientX }) => clientX);
      // @ts-expect-error
      keyboard.addEventListener("swipe", ({ detail }) => detail.action);`,
    );
    consumer.runTool("tsc", ["-p", "typed"]);
  });
}

test("includes notices.txt, and lists the licenses in package.json", () => {
  assert.equal(JSON.parse(readInstalledFile("package.json")).license, "(MIT AND CC-BY-SA-4.0)");
  assert.equal(
    readInstalledFile("dist/notices.txt"),
    readFileSync(join(distDirectory, "notices.txt"), "utf8"),
  );
});

// Last, since it adds React to the project.
testCheckInExample(consumer);
