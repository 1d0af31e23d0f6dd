import { build } from "esbuild";
import { rootDirectory } from "../../wasm/package/paths.ts";

const source = `
  import { createElement, useState } from "react";
  import { flushSync } from "react-dom";
  import { createRoot } from "react-dom/client";

  function Field({ tag, initialText }) {
    const [value, setValue] = useState(initialText);
    const onChange = (event) => setValue(event.target.value);
    return createElement(tag, { id: "message", "data-state": value, value, onChange });
  }

  export function mountField(tag, initialText) {
    const container = document.createElement("div");
    document.getElementById("message").replaceWith(container);
    flushSync(() => createRoot(container).render(createElement(Field, { tag, initialText })));
  }`;

/**
 * Bundles a module whose `mountField(tag, initialText)` replaces `#message` with a controlled React
 * field. The field's `data-state` attribute shows React's state.
 */
export async function bundleReactField(): Promise<string> {
  const { outputFiles } = await build({
    stdin: { contents: source, resolveDir: rootDirectory },
    define: { "process.env.NODE_ENV": '"production"' },
    bundle: true,
    format: "esm",
    write: false,
  });
  return outputFiles[0]?.text ?? "";
}
