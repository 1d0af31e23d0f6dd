import { documentsPath, studyPath } from "../../web/site/offline/protocol.ts";
import { isFileResponse } from "../../web/site/offline/release-cache.ts";
import type { Study } from "./protocol.ts";

const matchOptions = { ignoreVary: true };

/** The service worker's cache of study.json and its documents, which change between releases. */
export class StudyCache {
  readonly #root: string;

  constructor(root: string) {
    this.#root = root;
  }

  async fetchNetworkFirst(path: string): Promise<Response> {
    try {
      return await this.#fetchAndCache(path);
    } catch {
      return (await this.#match(path)) ?? Response.error();
    }
  }

  /** For documents, which are content-addressed and therefore immutable. */
  async fetchCacheFirst(path: string): Promise<Response> {
    return (await this.#match(path)) ?? this.#fetchAndCache(path);
  }

  /**
   * Caches the study, its consent and the prompt sets in `languages`, for a first visit offline.
   */
  async precache(languages: string[]): Promise<void> {
    const study: Study = await (await this.fetchCacheFirst(studyPath)).json();
    const prompts = study.prompts.filter(({ language }) => languages.includes(language));
    const ids = [study.consent, ...prompts.map(({ version }) => version)];
    await Promise.all(ids.map((id) => this.fetchCacheFirst(`${documentsPath}${id}.json`)));
  }

  #openCache(): Promise<Cache> {
    return caches.open(`anyswipe-study ${this.#root}`);
  }

  #match(path: string): Promise<Response | undefined> {
    return this.#openCache()
      .then((cache) => cache.match(this.#root + path, matchOptions))
      .catch(() => undefined);
  }

  async #fetchAndCache(path: string): Promise<Response> {
    const response = await fetch(this.#root + path, { cache: "reload" });
    if (isFileResponse(response)) {
      const copy = response.clone();
      await this.#openCache()
        .then((cache) => cache.put(this.#root + path, copy))
        .catch(() => {});
    }
    return response;
  }
}
