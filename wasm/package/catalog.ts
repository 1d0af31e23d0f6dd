import type instantiate from "anyswipe:core";
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { copyFile, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { readLayout } from "../decoder/worker/core.ts";
import { hashGraph } from "../decoder/worker/onnx-graph.ts";
import {
  assetDirectory,
  distDirectory,
  rootDirectory,
  stockRuntimePath,
  wasmBuildDirectory,
} from "./paths.ts";
import { buildTrimmedRuntime, profiledModelPaths } from "./runtime/cache.ts";

/** In hexadecimal digits. It detects corruption, and every visitor downloads each file's checksum. */
const checksumLength = 16;

const languageTable: Record<string, { layout?: string; punctuation?: object }> = JSON.parse(
  await readFile(join(rootDirectory, "languages.json"), "utf8"),
);

async function generateChecksumLiteral(path: string): Promise<string> {
  return JSON.stringify(
    createHash("sha256")
      .update(await readFile(path))
      .digest("hex")
      .slice(0, checksumLength),
  );
}

/** Generates the source of a `BundledAsset` for the output file `name`, built from `path`. */
async function generateAssetSource(name: string, path: string): Promise<string> {
  const url = `new URL(${JSON.stringify(`./${name}`)}, import.meta.url).href`;
  return `{ url: ${url}, sha256: ${await generateChecksumLiteral(path)} }`;
}

async function copyAsset(path: string, name = basename(path)): Promise<string> {
  await copyFile(path, join(distDirectory, name));
  return generateAssetSource(name, path);
}

async function copyRuntimeAssets(): Promise<string> {
  const hashes = new Set(profiledModelPaths.map((path) => hashGraph(readFileSync(path))));
  return `{
    trimmed: ${await copyAsset(buildTrimmedRuntime(), "ort-wasm-trimmed.wasm")},
    trimmedGraphHashes: ${JSON.stringify([...hashes])},
    stock: ${await copyAsset(stockRuntimePath)},
  }`;
}

/** Compresses at build time, since static hosts compress only the file types that they know. */
export async function copyGzippedAsset(path: string): Promise<string> {
  const name = `${basename(path)}.gz`;
  await writeFile(join(distDirectory, name), await promisify(gzip)(await readFile(path)));
  return generateAssetSource(name, path);
}

async function listAssetNames(directory: string, extension: string): Promise<string[]> {
  const files = await readdir(join(assetDirectory, directory));
  return files.filter((file) => file.endsWith(extension)).map((file) => basename(file, extension));
}

/** The codes of the lexicons that were built, which ANYSWIPE_LANGUAGES can limit. */
export const listBuiltLanguages = () => listAssetNames("lexicons", ".lexicon");

/** Parses the layouts at build time, so that a keyboard can render before the core has loaded. */
async function readLayouts() {
  const glue: { default: typeof instantiate } = await import(
    pathToFileURL(join(wasmBuildDirectory, "core.mjs")).href
  );
  const core = await glue.default({
    wasmBinary: await readFile(join(wasmBuildDirectory, "core.wasm")),
  });
  const readEntry = async (name: string) => [
    name,
    readLayout(core, await readFile(join(assetDirectory, "layouts", `${name}.json`), "utf8")),
  ];
  return Object.fromEntries(
    await Promise.all((await listAssetNames("layouts", ".json")).map(readEntry)),
  );
}

async function copyLanguageAssets(code: string): Promise<string> {
  const lexicon = await copyGzippedAsset(join(assetDirectory, "lexicons", `${code}.lexicon`));
  const contextPath = join(assetDirectory, "models", `${code}.context`);
  const context = existsSync(contextPath) ? await copyGzippedAsset(contextPath) : "undefined";
  const layout = JSON.stringify(languageTable[code]?.layout);
  return `${JSON.stringify(code)}: { layout: ${layout}, files: { lexicon: ${lexicon}, context: ${context} } }`;
}

/** Copies the binary assets to dist/ and returns the source of the catalog's virtual module. */
export async function buildCatalog(): Promise<string> {
  await mkdir(distDirectory, { recursive: true });
  const languages = await Promise.all((await listBuiltLanguages()).map(copyLanguageAssets));
  const punctuation = Object.entries(languageTable).map(([code, entry]) => [
    code,
    entry.punctuation,
  ]);
  return `
    export const layouts = ${JSON.stringify(await readLayouts())};
    export const languages = { ${languages.join(", ")} };
    export const punctuation = ${JSON.stringify(Object.fromEntries(punctuation))};
    export const coreFile = ${await copyAsset(join(wasmBuildDirectory, "core.wasm"))};
    export const runtimeFiles = ${await copyRuntimeAssets()};
    export const modelFile = ${await copyAsset(join(assetDirectory, "models/anyswipe.onnx"))};
    export const toolsChecksum = ${await generateChecksumLiteral(join(wasmBuildDirectory, "tools.wasm"))};`;
}
