import type { Plugin } from "vite";
import { isNeuralEngineFile } from "../offline/protocol.ts";
import { bundleEarlyScript } from "./early-script.ts";

/** Adds a script to the typing page that starts downloading the decoder's files early. */
export function createPreloadPlugin(): Plugin {
  let scriptPath = "";
  return {
    name: "preload",
    generateBundle: {
      order: "pre",
      handler(_, bundle) {
        const findAssets = (pattern: RegExp) =>
          Object.keys(bundle).flatMap((file) => {
            const match = pattern.exec(file);
            return match ? [[match[1], file]] : [];
          });
        const files = Object.fromEntries([
          ...findAssets(/\/(core)-.*\.wasm$/),
          ...findAssets(/\/(\w+)\.lexicon-/),
        ]);
        const { fileName, source } = bundleEarlyScript("early-downloads", {
          siteFiles: JSON.stringify(files),
          neuralEngineFiles: JSON.stringify(Object.keys(bundle).filter(isNeuralEngineFile)),
        });
        this.emitFile({ type: "asset", fileName, source });
        scriptPath = fileName;
      },
    },
    transformIndexHtml: {
      order: "post",
      // Not async: if it ran after the modules, it would download the files a second time.
      handler: (_, { path }) =>
        path === "/index.html"
          ? [{ tag: "script", attrs: { src: `./${scriptPath}` }, injectTo: "head" }]
          : [],
    },
  };
}
