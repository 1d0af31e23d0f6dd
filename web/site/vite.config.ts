import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { addBrotliSiblings } from "./build/brotli.ts";
import { createCollectorPagesPlugin } from "./build/collector-pages.ts";
import { pages } from "./build/pages.ts";
import { createPreloadPlugin } from "./build/preload-plugin.ts";
import { writePrecacheManifest } from "./build/release.ts";
import { createSharedHeadPlugin } from "./build/shared-head.ts";
import { createSharedHeaderPlugin } from "./build/shared-header.ts";

const resolveFromRoot = (path: string) => new URL(`../../${path}`, import.meta.url);
const getPageFile = (path: string) => fileURLToPath(resolveFromRoot(`web/site/${path}index.html`));
const unlinkedPages = ["donate/progress/", "donate/review/"];

// The site imports the "anyswipe" package from dist/, through its public entry points.
export default defineConfig({
  base: "./",
  logLevel: "warn",
  build: {
    outDir: "../../build/site",
    emptyOutDir: true,
    // The Content-Security-Policy forbids data: URLs.
    assetsInlineLimit: 0,
    rolldownOptions: {
      // Suppresses the slow-plugin warning, since Brotli is expected to dominate the build time.
      checks: { bundlerTimings: false },
      input: [...pages.map(({ path }) => path), ...unlinkedPages].map(getPageFile),
    },
  },
  plugins: [
    createCollectorPagesPlugin(),
    createSharedHeadPlugin(),
    createSharedHeaderPlugin(),
    createPreloadPlugin(),
    {
      name: "release",
      async writeBundle({ dir = "" }) {
        await writePrecacheManifest(dir);
        await addBrotliSiblings(dir, fileURLToPath(resolveFromRoot("build/brotli")));
      },
    },
    {
      name: "license-notices",
      generateBundle() {
        const source = readFileSync(resolveFromRoot("dist/notices.txt"));
        this.emitFile({ type: "asset", fileName: "notices.txt", source });
      },
    },
  ],
});
