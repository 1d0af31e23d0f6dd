import type { Lexicon } from "anyswipe:core";
import type { Module, WordSampler } from "anyswipe:tools";
import { loadBytes } from "../../assets/load-bytes.ts";
import type { Bytes } from "../../assets/types.ts";
import { unwrapResult } from "../../decoder/worker/core.ts";
import { sendHeartbeat } from "../../rpc/serve-rpc.ts";
import { LruCache } from "../lru-cache.ts";
import type { LexiconFile } from "../protocol.ts";
import { lexiconTimeoutMs } from "./lexicon-builder.ts";

const maxCachedLexiconCount = 4;
const maxFileBytes = 256_000_000;

export const decompressFile = (bytes: Bytes) => loadBytes(bytes, "the file", maxFileBytes);

/** A parsed lexicon, and its word sampler once a call has needed that. */
export class CachedLexicon {
  readonly module: Module;
  readonly lexicon: Lexicon;
  #sampler: WordSampler | undefined;

  constructor(module: Module, bytes: Bytes) {
    this.module = module;
    this.lexicon = unwrapResult(module.readLexicon(bytes));
  }

  getSampler(): WordSampler {
    this.#sampler ??= unwrapResult(this.module.makeWordSampler(this.lexicon));
    return this.#sampler;
  }

  /** A job shares ownership of its sampler and lexicon in the core, so it is not affected. */
  deleteHandles(): void {
    this.#sampler?.delete();
    this.lexicon.delete();
  }
}

/** The most recently used lexicons. An evicted or failed one is loaded again on its next use. */
export class LexiconCache {
  readonly #loadModule: () => Promise<Module>;
  // A promise runs its callbacks in order, so the handles outlive every earlier `withLexicon` call.
  readonly #loads = new LruCache<string, Promise<CachedLexicon>>(maxCachedLexiconCount, (loading) =>
    loading.then(
      (cached) => cached.deleteHandles(),
      () => {},
    ),
  );

  constructor(loadModule: () => Promise<Module>) {
    this.#loadModule = loadModule;
  }

  /** `callback` must be synchronous, since the handles may be deleted once it returns. */
  withLexicon<T>(file: LexiconFile, callback: (cached: CachedLexicon) => T): Promise<T> {
    const key = "blob" in file ? file.cacheKey : file.url;
    return this.#loads
      .getOrCreate(key, () => this.#loadLexicon(file))
      .then(callback, (error) => {
        this.#loads.evict(key);
        throw error;
      });
  }

  async #loadLexicon(file: LexiconFile): Promise<CachedLexicon> {
    const loadingBytes =
      "blob" in file
        ? file.blob.arrayBuffer().then((buffer) => decompressFile(new Uint8Array(buffer)))
        : loadBytes(file, "the lexicon");
    const [module, bytes] = await Promise.all([this.#loadModule(), loadingBytes]);
    sendHeartbeat(lexiconTimeoutMs);
    return new CachedLexicon(module, bytes);
  }
}
