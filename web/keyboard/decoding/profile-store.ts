import type { Decoder } from "../../../wasm/decoder/index.ts";
import { WorkerFailedError } from "../../../wasm/rpc/protocol.ts";

/** The store whose profile each decoder has, since a decoder passes from one element to another. */
const loadedStores = new WeakMap<Decoder, ProfileStore>();

/** Holds the user's profile on the main thread, so that it survives the replacement of a decoder. */
export class ProfileStore {
  #json: string | null = null;
  /** The decoder that `#json` was loaded into, and its error if it rejected the profile. */
  #loaded: { decoder: Decoder; error?: Error } | undefined;

  get json(): string | null {
    return this.#json;
  }
  set json(json: string | null) {
    this.#json = json;
    this.#loaded = undefined;
  }

  get loadError(): Error | undefined {
    return this.#loaded?.error;
  }

  /** Does nothing if `decoder` already has the current profile. */
  async loadIntoDecoder(decoder: Decoder): Promise<void> {
    if (this.#loaded?.decoder === decoder && loadedStores.get(decoder) === this) return;
    loadedStores.set(decoder, this);
    const loaded = { decoder, error: undefined as Error | undefined };
    this.#loaded = loaded;
    try {
      // A rejected profile must not leave another element's profile in the decoder.
      await Promise.all([
        decoder.clearProfile(),
        this.#json !== null && decoder.loadProfile(this.#json),
      ]);
    } catch (error) {
      if (error instanceof WorkerFailedError) throw error;
      loaded.error = error as Error;
    }
  }

  /**
   * Runs `modify`, and serializes the decoder's profile if it resolves to true. Resolves to whether
   * `json` was updated. A profile that could not be loaded is never overwritten.
   */
  async update(modify: (decoder: Decoder) => Promise<boolean>): Promise<boolean> {
    const loaded = this.#loaded;
    if (!loaded || loaded.error || !(await modify(loaded.decoder))) return false;
    const json = await loaded.decoder.saveProfile();
    if (loaded !== this.#loaded) return false; // `json` was set in the meantime
    this.#json = json;
    return true;
  }
}
