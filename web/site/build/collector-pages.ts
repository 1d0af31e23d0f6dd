import { readFile } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import type { Plugin } from "vite";

const mountDirectory = resolve(import.meta.dirname, "../donate");
const sourceDirectory = resolve(import.meta.dirname, "../../../collector/web");

/**
 * Builds the pages of collector/web/ as if they were in web/site/donate/, because Vite derives a
 * page's URL from its path under the site's root.
 */
export function createCollectorPagesPlugin(): Plugin {
  const isMountedPage = (id: string) => id.startsWith(mountDirectory) && id.endsWith(".html");
  return {
    name: "mount-collector-pages",
    enforce: "pre",
    resolveId: (id) => (isMountedPage(id) ? id : undefined),
    async load(id) {
      if (!isMountedPage(id)) return;
      const sourcePath = join(sourceDirectory, relative(mountDirectory, id));
      const html = await readFile(sourcePath, "utf8");
      return html.replace(
        /(?<=<(?:link|script)[^>]* (?:href|src)=")\.[^"]*/g,
        (url) => `./${relative(dirname(id), resolve(dirname(sourcePath), url))}`,
      );
    },
  };
}
