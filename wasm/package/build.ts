// Builds the npm package into dist/, from build/wasm and build/assets.
import { copyFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";
import { bundleOptions } from "./bundle-options.ts";
import { buildCatalog } from "./catalog.ts";
import { buildEmojiData } from "./emoji.ts";
import { collectNotices } from "./notices.ts";
import { distDirectory, wasmBuildDirectory } from "./paths.ts";

function createVirtualModulePlugin(name: string, contents: string): Plugin {
  return {
    name,
    setup(plugin) {
      plugin.onResolve({ filter: new RegExp(`^${name}$`) }, () => ({
        path: name,
        namespace: name,
      }));
      plugin.onLoad({ filter: /./, namespace: name }, () => ({ contents }));
    },
  };
}

await rm(distDirectory, { recursive: true, force: true });
const catalogSource = await buildCatalog();
await build({
  ...bundleOptions,
  entryPoints: {
    index: "wasm/decoder/index.ts",
    keyboard: "web/keyboard/index.ts",
    tools: "wasm/tools/index.ts",
  },
  outdir: distDirectory,
  splitting: true,
  // Minifying would inline the variable that hides Node's worker URL from other bundlers.
  minify: false,
  plugins: [
    createVirtualModulePlugin("anyswipe:catalog", catalogSource),
    createVirtualModulePlugin("anyswipe:emoji", await buildEmojiData()),
  ],
});
await build({
  ...bundleOptions,
  entryPoints: { bundlers: "wasm/bundlers/index.ts" },
  outdir: distDirectory,
  platform: "node",
  minify: false,
});
const { outputFiles: workerScripts } = await build({
  ...bundleOptions,
  write: false,
  entryPoints: {
    worker: "wasm/decoder/worker/main.ts",
    "tools-worker": "wasm/tools/worker/main.ts",
  },
  outdir: distDirectory,
  // A worker receives its asset URLs in a message. Its dependencies also resolve files against
  // `import.meta.url`; some are not in the package, and webpack fails on a missing file.
  define: { "import.meta.url": "workerUrl" },
  banner: { js: "const workerUrl = globalThis.location?.href ?? import.meta.url;" },
});
for (const { path, text } of workerScripts) {
  // Minifying removes ONNX Runtime's hints that its import of a computed URL is not to be bundled.
  await writeFile(
    path,
    text.replace(/\bimport\((?=[\w$]+\))/g, "import(/*webpackIgnore:true*//*@vite-ignore*/"),
  );
}
// Not in the catalog, so that bundlers do not copy it for sites that only type.
await copyFile(join(wasmBuildDirectory, "tools.wasm"), join(distDirectory, "tools.wasm"));
await writeFile(join(distDirectory, "notices.txt"), await collectNotices());
