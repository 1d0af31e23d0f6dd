import instantiate, { type Module } from "anyswipe:tools";
import { loadBytes } from "../../assets/load-bytes.ts";
import { Network } from "../../decoder/worker/network.ts";
import type { ToolFiles } from "../protocol.ts";

/** Loads the module and the network on first use. A failed load is retried on the next use. */
export class ResourceCache {
  readonly #files: ToolFiles;
  readonly #loads = new Map<string, Promise<unknown>>();

  constructor(files: ToolFiles) {
    this.#files = files;
  }

  loadModule(): Promise<Module> {
    const { tools } = this.#files;
    return this.#getOrLoad(tools.url, async () =>
      instantiate({ wasmBinary: await loadBytes(tools, "the layout tools") }),
    );
  }

  loadNetwork(): Promise<Network> {
    const { model, runtime } = this.#files;
    return this.#getOrLoad(model.url, () => Network.load(this.loadModule(), model, runtime));
  }

  #getOrLoad<T>(key: string, load: () => Promise<T>): Promise<T> {
    const cached = this.#loads.get(key);
    if (cached) return cached as Promise<T>;
    const loading = load();
    this.#loads.set(key, loading);
    loading.catch(() => this.#loads.delete(key));
    return loading;
  }
}
