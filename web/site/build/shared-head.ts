import type { Plugin } from "vite";
import { bundleEarlyScript } from "./early-script.ts";
import { getRelativeRoot } from "./pages.ts";

/** These come first, since the charset and the CSP apply only to the markup that follows them. */
const leadingMetaTags: Record<string, string>[] = [
  { charset: "utf-8" },
  { name: "viewport", content: "width=device-width, initial-scale=1, viewport-fit=cover" },
  {
    "http-equiv": "Content-Security-Policy",
    content: "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'",
  },
  { name: "color-scheme", content: "light dark" },
  { name: "theme-color", content: "#faf9fd", media: "(prefers-color-scheme: light)" },
  { name: "theme-color", content: "#111018", media: "(prefers-color-scheme: dark)" },
];

/** Adds the charset, CSP, theme script, web app manifest and release id to each page's `<head>`. */
export function createSharedHeadPlugin(): Plugin {
  // Not a module, since modules are deferred and the page could first paint in the wrong theme.
  const { fileName, source } = bundleEarlyScript("early-start");
  return {
    name: "shared-head",
    buildStart() {
      this.emitFile({ type: "asset", fileName, source });
    },
    transformIndexHtml: {
      order: "post",
      handler(_, { path }) {
        const root = getRelativeRoot(path);
        const trailingTags = [
          { tag: "meta", attrs: { name: "release", content: "placeholder" } },
          { tag: "link", attrs: { rel: "manifest", href: `${root}app.webmanifest` } },
          { tag: "link", attrs: { rel: "apple-touch-icon", href: `${root}icons/apple-180.png` } },
          { tag: "script", attrs: { src: root + fileName } },
        ];
        return [
          ...leadingMetaTags.map((attrs) => ({
            tag: "meta",
            attrs,
            injectTo: "head-prepend" as const,
          })),
          ...trailingTags.map((tag) => ({ ...tag, injectTo: "head" as const })),
        ];
      },
    },
  };
}
