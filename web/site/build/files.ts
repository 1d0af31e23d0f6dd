import { readdir } from "node:fs/promises";
import { join, relative } from "node:path";

/**
 * The sorted paths, relative to `siteDirectory`, of all files of a built site except Brotli copies.
 */
export async function listSiteFiles(siteDirectory: string): Promise<string[]> {
  const entries = await readdir(siteDirectory, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile() && !entry.name.endsWith(".br"))
    .map((entry) => relative(siteDirectory, join(entry.parentPath, entry.name)))
    .sort();
}
