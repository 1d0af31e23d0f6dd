import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import {
  documentsPath,
  getAssetLanguage,
  isEmojiFile,
  isHashed,
  type Release,
  studyPath,
} from "../offline/protocol.ts";
import { listSiteFiles } from "./files.ts";

const workerFile = "service-worker.js";
const releaseMetaPattern = /(<meta name="release" content=")[^"]*/;

/**
 * Computes the release id of the site in `siteDirectory` from its contents, writes the id into each
 * page, and bundles the service worker with the precache manifest.
 */
export async function writePrecacheManifest(siteDirectory: string): Promise<Release> {
  const paths = (await listSiteFiles(siteDirectory)).filter(
    (path) => ![workerFile, studyPath, documentsPath].some((prefix) => path.startsWith(prefix)),
  );
  const hash = createHash("sha256");
  const checksums: Release["checksums"] = {};
  for (const path of paths) {
    const checksum = createHash("sha256")
      .update(await readFile(join(siteDirectory, path)))
      .digest("base64");
    hash.update(path).update(checksum);
    const isGzippedData = getAssetLanguage(path) || (isEmojiFile(path) && path.endsWith(".gz"));
    if (isHashed(path) && !isGzippedData) checksums[path] = checksum;
  }
  const release: Release = {
    id: hash.digest("hex").slice(0, 16),
    files: [],
    languages: {},
    checksums,
  };

  for (const path of paths) {
    const code = getAssetLanguage(path);
    if (code) release.languages[code] = [...(release.languages[code] ?? []), path];
    else if (!isEmojiFile(path)) release.files.push(path.replace(/index\.html$/, ""));
    if (!path.endsWith(".html")) continue;
    const page = await readFile(join(siteDirectory, path), "utf8");
    await writeFile(join(siteDirectory, path), page.replace(releaseMetaPattern, `$1${release.id}`));
  }

  await build({
    entryPoints: [fileURLToPath(new URL("../service-worker.ts", import.meta.url))],
    outfile: join(siteDirectory, workerFile),
    define: { RELEASE: JSON.stringify(release) },
    bundle: true,
    minify: true,
    target: "es2022",
  });
  return release;
}
