import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { copyFile, mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants } from "node:zlib";
import { isStockRuntimeFile } from "../offline/protocol.ts";
import { listSiteFiles } from "./files.ts";

const compressiblePattern = /\.(css|html|js|json|onnx|svg|txt|wasm|webmanifest)$/;

/** Few visitors download the stock runtime. Quality 10 would make it 11% smaller, in 30 s. */
const getBrotliQuality = (path: string) => (isStockRuntimeFile(path) ? 9 : 10);

function compressWithBrotli(bytes: Buffer, quality: number): Promise<Buffer> {
  const params = {
    [constants.BROTLI_PARAM_QUALITY]: quality,
    [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS,
    [constants.BROTLI_PARAM_SIZE_HINT]: bytes.length,
  };
  return promisify(brotliCompress)(bytes, { params });
}

/**
 * Writes FILE.br beside each compressible file. `cacheDirectory` holds earlier results by content
 * hash.
 */
export async function addBrotliSiblings(
  siteDirectory: string,
  cacheDirectory: string,
): Promise<void> {
  await mkdir(cacheDirectory, { recursive: true });
  const unusedNames = new Set(await readdir(cacheDirectory));
  const addSibling = async (path: string) => {
    const bytes = await readFile(join(siteDirectory, path));
    const quality = getBrotliQuality(path);
    const name = `${createHash("sha256").update(bytes).digest("hex")}-${quality}.br`;
    const [siblingPath, cachedPath] = [
      join(siteDirectory, `${path}.br`),
      join(cacheDirectory, name),
    ];
    unusedNames.delete(name);
    if (!existsSync(cachedPath)) {
      // The rename is atomic, so an interrupted build leaves no partial file in the cache.
      await writeFile(siblingPath, await compressWithBrotli(bytes, quality));
      await rename(siblingPath, cachedPath);
    }
    await copyFile(cachedPath, siblingPath);
  };
  const paths = await listSiteFiles(siteDirectory);
  await Promise.all(paths.filter((path) => compressiblePattern.test(path)).map(addSibling));
  await Promise.all(
    [...unusedNames].map((name) => rm(join(cacheDirectory, name), { force: true })),
  );
}
