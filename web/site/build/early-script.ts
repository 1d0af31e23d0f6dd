import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

/** Bundles common/startup/`name`.ts as a classic script, which runs before a page's modules. */
export function bundleEarlyScript(name: string, define: Record<string, string> = {}) {
  const [script] = buildSync({
    entryPoints: [fileURLToPath(new URL(`../common/startup/${name}.ts`, import.meta.url))],
    define,
    bundle: true,
    minify: true,
    write: false,
  }).outputFiles;
  const source = script?.text ?? "";
  const hash = createHash("sha256").update(source).digest("hex").slice(0, 8);
  return { fileName: `assets/${name}-${hash}.js`, source };
}
