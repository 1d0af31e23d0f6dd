import { existsSync } from "node:fs";
import { glob, readFile } from "node:fs/promises";
import { join } from "node:path";
import { listBuiltLanguages } from "./catalog.ts";
import { rootDirectory } from "./paths.ts";

/** The bundled npm packages that include a license file. The others are in third-party.txt. */
const bundledPackages = [
  "@noble/hashes",
  "cldr-annotations-full",
  "emojibase-data",
  "fflate",
  "idb",
  "lit-html",
  "xmlchars",
  "yaml",
];

/** Maps each library that is compiled into the WebAssembly to the name of its license file. */
const compiledLibraries = {
  "ONNX Runtime": "onnxruntime-cpp",
  "JSON for Modern C++": "nlohmann_json",
  "{fmt}": "fmt",
  "UTF8-CPP": "utfcpp",
  Emscripten: "emscripten",
  musl: "musl",
  "libc++": "libcxx",
};

/** Located relative to the running Node, which belongs to the toolchain's environment. */
const licenseDirectory = join(process.execPath, "../../licences");

const readNotice = async (title: string, path: string) =>
  `${title}\n\n${await readFile(path, "utf8")}`;

function readLibraryNotices(): Promise<string>[] {
  return Object.entries(compiledLibraries).flatMap(([title, name]) => {
    const path = join(licenseDirectory, `${name}.txt`);
    if (existsSync(path)) return [readNotice(title, path)];
    console.warn(`notices.txt omits the license of ${title}: ${path} does not exist`);
    return [];
  });
}

/** The site includes Vite's module preload script, but none of Vite's bundled dependencies. */
async function readViteNotice(): Promise<string> {
  const notice = await readNotice("vite", join(rootDirectory, "node_modules/vite/LICENSE.md"));
  return notice.replace(/^# Licenses of bundled dependencies.*/ms, "");
}

async function formatLayoutCredits(): Promise<string> {
  const paths = await Array.fromAsync(glob("layouts/*.json", { cwd: rootDirectory }));
  const lines = paths.sort().map(async (path) => {
    const { title, credit } = JSON.parse(await readFile(join(rootDirectory, path), "utf8"));
    return `- ${title}: ${credit}\n`;
  });
  const heading = "The built-in layouts\n\nTheir files are Anyswipe's own. The designs are these:";
  return `${heading}\n\n${(await Promise.all(lines)).join("")}`;
}

/** Concatenates the licenses of all the package's code and data. */
export async function collectNotices(): Promise<string> {
  const languagePatterns = (await listBuiltLanguages()).flatMap((code) => [
    `build/assets/lexicons/${code}.NOTICE.txt`,
    `models/languages/${code}.context.LICENSE.txt`,
  ]);
  const dataNotices = await Array.fromAsync(
    glob(["models/*.LICENSE.txt", ...languagePatterns], { cwd: rootDirectory }),
  );
  const texts = await Promise.all([
    readNotice("Anyswipe's code", join(rootDirectory, "LICENSE")),
    readFile(join(import.meta.dirname, "third-party.txt"), "utf8"),
    ...dataNotices.sort().map((path) => readFile(join(rootDirectory, path), "utf8")),
    formatLayoutCredits(),
    ...readLibraryNotices(),
    ...bundledPackages.map((name) =>
      readNotice(name, join(rootDirectory, "node_modules", name, "LICENSE")),
    ),
    readViteNotice(),
  ]);
  // The byte order mark makes a browser decode it as UTF-8, regardless of the Content-Type.
  return `\uFEFF${texts.join(`\n${"-".repeat(80)}\n\n`)}`;
}
