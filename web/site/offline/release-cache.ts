import {
  getAssetLanguage,
  isHashed,
  isNeuralEngineFile,
  isPage,
  isStockRuntimeFile,
  isTrimmedRuntimeFile,
  type Release,
} from "./protocol.ts";

const matchOptions = { ignoreVary: true };

/**
 * Rejects HTML, because many hosts respond to an unknown URL with their index page and status 200.
 */
export function isFileResponse(response: Response): boolean {
  return response.status === 200 && !response.headers.get("content-type")?.startsWith("text/html");
}

async function computeChecksum(response: Response): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", await response.arrayBuffer());
  return btoa(String.fromCharCode(...new Uint8Array(digest)));
}

/** The Cache Storage entry for one release. Each release has a separate cache. */
export class ReleaseCache {
  readonly #release: Release;
  readonly #root: string;
  /** Includes the site's root URL, since one origin may serve several copies of the site. */
  readonly #cacheNamePrefix: string;
  readonly #cacheName: string;

  constructor(release: Release, root: string) {
    this.#release = release;
    this.#root = root;
    this.#cacheNamePrefix = `anyswipe ${root} `;
    this.#cacheName = this.#cacheNamePrefix + release.id;
  }

  /**
   * Caches the pages and every language that earlier releases cached. Rejects if any file fails.
   */
  async precacheRelease(): Promise<void> {
    const isRequired = (path: string) => !isNeuralEngineFile(path) && !isStockRuntimeFile(path);
    await this.#cacheFiles(this.#release.files.filter(isRequired));
    await this.#migrateOptionalFiles(await this.listOtherCaches());
  }

  /**
   * Also caches the neural engine unless `codes` is empty, as it is for a page without a decoder.
   */
  cacheLanguages(codes: string[]): Promise<void> {
    const { files, languages } = this.#release;
    const engineFiles = codes.length > 0 ? files.filter(isNeuralEngineFile) : [];
    return this.#cacheFiles([...engineFiles, ...codes.flatMap((code) => languages[code] ?? [])]);
  }

  /** Caches the stock runtime if a page downloaded it before this worker controlled that page. */
  async copyStockRuntimeFromHttpCache(): Promise<void> {
    for (const path of this.#release.files.filter(isStockRuntimeFile)) {
      if (await caches.match(this.#root + path, { ...matchOptions, cacheName: this.#cacheName }))
        continue;
      const options = { cache: "only-if-cached", mode: "same-origin" } as const;
      await this.cacheIfValid(path, await fetch(this.#root + path, options));
    }
  }

  /**
   * Returns the cached response for `path`, ignoring corrupt entries. A hashed file is also looked
   * up in other releases' caches, so that a page of an older release can still load its assets.
   * With `shouldVerify` false, the caller must detect corruption.
   */
  async match(path: string, shouldVerify = true): Promise<Response | undefined> {
    const otherCacheNames = isHashed(path) ? await this.listOtherCaches() : [];
    for (const cacheName of [this.#cacheName, ...otherCacheNames]) {
      const response = await caches.match(this.#root + path, { ...matchOptions, cacheName });
      if (!response) continue;
      if (!shouldVerify || (await this.#verifyResponse(path, response))) return response;
    }
    return undefined;
  }

  /** Caches `response` unless verification shows that it is not this release's `path`. */
  async cacheIfValid(path: string, response: Response): Promise<void> {
    if (await this.#verifyResponse(path, response)) await this.#put(path, response);
  }

  async #put(path: string, response: Response): Promise<void> {
    // Browsers reject a response with the `redirected` flag for a navigation request.
    const storableResponse = response.redirected ? new Response(response.body, response) : response;
    await (await caches.open(this.#cacheName)).put(this.#root + path, storableResponse);
  }

  /** The names of other releases' caches. */
  async listOtherCaches(): Promise<string[]> {
    const names = await caches.keys();
    return names.filter(
      (name) => name.startsWith(this.#cacheNamePrefix) && name !== this.#cacheName,
    );
  }

  /**
   * Deletes the caches in `names`, after caching any languages that they gained since installation.
   */
  async deleteCaches(names: string[]): Promise<void> {
    await this.#migrateOptionalFiles(names);
    for (const name of names) await caches.delete(name);
  }

  /** Caches this release's version of the optional files that the caches in `names` hold. */
  async #migrateOptionalFiles(names: string[]): Promise<void> {
    const requests = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
    const pathsByCache = requests.map((keys) =>
      keys.map(({ url }) => url.slice(this.#root.length)),
    );
    const paths = pathsByCache.flat();
    await this.cacheLanguages([...new Set(paths.flatMap((path) => getAssetLanguage(path) ?? []))]);
    // A user's word list needs the engine but none of the release's languages.
    const { files } = this.#release;
    if (paths.some(isNeuralEngineFile)) await this.#cacheFiles(files.filter(isNeuralEngineFile));
    // A release without the trimmed runtime cached the stock one for every user.
    const needsStockRuntime = pathsByCache.some(
      (cachedPaths) =>
        cachedPaths.some(isStockRuntimeFile) && cachedPaths.some(isTrimmedRuntimeFile),
    );
    if (needsStockRuntime) await this.#cacheFiles(files.filter(isStockRuntimeFile));
  }

  async #cacheFiles(paths: string[]): Promise<void> {
    const cache = await caches.open(this.#cacheName);
    const cacheFile = async (path: string) => {
      if (await cache.match(this.#root + path, matchOptions)) return;
      await this.#put(path, (await this.match(path)) ?? (await this.#download(path)));
    };
    await Promise.all(paths.map(cacheFile));
  }

  /** Tries the HTTP cache first, which has the page's own downloads, and then bypasses it. */
  async #download(path: string): Promise<Response> {
    for (const cache of ["force-cache", "reload"] as const) {
      if (cache === "force-cache" && !isHashed(path) && !isPage(path)) continue;
      const response = await fetch(this.#root + path, { cache, priority: "low" });
      if (await this.#verifyResponse(path, response)) return response;
    }
    throw new Error(`download of "${path}" failed or does not match release ${this.#release.id}`);
  }

  /** Checks a page's release id, which can differ during a deployment, or a file's checksum. */
  async #verifyResponse(path: string, response: Response): Promise<boolean> {
    if (isPage(path))
      return response.ok && (await response.clone().text()).includes(this.#release.id);
    const checksum = this.#release.checksums[path];
    return (
      isFileResponse(response) &&
      (!checksum || checksum === (await computeChecksum(response.clone())))
    );
  }
}
