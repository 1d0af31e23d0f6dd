import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { type Plugin, transform } from "esbuild";

const moduleName = "anyswipe:onnxruntime";

/**
 * Wraps ONNX Runtime Web's script in a function. The library instantiates one WebAssembly binary in
 * its lifetime, but a worker needs the stock binary after the trimmed one has trapped.
 */
export const onnxRuntimePlugin: Plugin = {
  name: moduleName,
  setup(plugin) {
    plugin.onResolve({ filter: new RegExp(`^${moduleName}$`) }, ({ path }) => ({
      path,
      namespace: moduleName,
    }));
    plugin.onLoad({ filter: /./, namespace: moduleName }, async () => {
      const source = await readFile(fileURLToPath(import.meta.resolve("onnxruntime-web/wasm")));
      const { code } = await transform(source, {
        format: "iife",
        globalName: "library",
        define: {
          "import.meta.url": "moduleUrl",
          "WebAssembly.Memory": "overrides.Memory",
          "WebAssembly.instantiate": "overrides.instantiate",
        },
      });
      return {
        contents: `export default function (overrides) {
          const moduleUrl = import.meta.url;
          ${code}
          return library;
        }`,
      };
    });
  },
};
