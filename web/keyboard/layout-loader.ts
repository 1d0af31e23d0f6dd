import type { Layout, LayoutSource } from "../../wasm/decoder/index.ts";
import { findBuiltInLayout, readLayout, serializeLayout } from "../../wasm/decoder/layouts.ts";
import { LruCache } from "../../wasm/tools/lru-cache.ts";
import type { KeyboardOptions } from "./keyboard-options.ts";

export interface LayoutLoaderListener {
  /** Called while `layout` is still the previous one. */
  onBeforeChange(): void;
  onChange(): void;
  /** The `layout` attribute is invalid. */
  onError(error: unknown): void;
}

const maxCachedLayoutCount = 4;
/** By JSON text. A remounted element would otherwise start a worker to parse its layout again. */
const cachedLayouts = new LruCache<string, Promise<Layout>>(maxCachedLayoutCount);

async function readCachedLayout(source: LayoutSource): Promise<Layout> {
  const text = serializeLayout(source);
  try {
    return await cachedLayouts.getOrCreate(text, () => readLayout(source));
  } catch (error) {
    cachedLayouts.evict(text);
    throw error;
  }
}

/** Holds the displayed layout, which comes from the attributes or from a script's latest call. */
export class LayoutLoader {
  readonly #options: KeyboardOptions;
  readonly #listener: LayoutLoaderListener;
  #layout: Layout | undefined;
  #pageLayout: Layout | undefined;
  /** Identifies the latest request, so that the result of an earlier one is discarded. */
  #requestCount = 0;
  /** Whether a script set the layout. If so, a change of language does not replace it. */
  #isSetByScript = false;

  constructor(options: KeyboardOptions, listener: LayoutLoaderListener) {
    this.#options = options;
    this.#listener = listener;
  }

  get layout(): Layout | undefined {
    return this.#layout;
  }

  /** The last layout that came from the attributes or a script, and not from the switch key. */
  get pageLayout(): Layout | undefined {
    return this.#pageLayout;
  }

  get hasRequest(): boolean {
    return this.#requestCount > 0;
  }

  /** Whether the layout is the default one of the first language. */
  get followsLanguage(): boolean {
    return !this.#isSetByScript && !this.#options.layoutAttribute;
  }

  /** If `source` is invalid, rejects and leaves the displayed layout unchanged. */
  async setLayout(source: LayoutSource): Promise<void> {
    this.#isSetByScript = true;
    const loading = this.#loadLayout(source);
    const request = this.#requestCount;
    await loading.catch((error) => {
      if (!this.#layout && request === this.#requestCount) this.loadFromAttributes();
      throw error;
    });
  }

  showLayout(layout: Layout): void {
    this.#isSetByScript = true;
    this.#applyLayout(layout);
  }

  showSwitchedLayout(layout: Layout): void {
    this.#applyLayout(layout, this.#pageLayout);
  }

  async loadFromAttributes(): Promise<void> {
    this.#isSetByScript = false;
    const { layoutAttribute, defaultLayoutName } = this.#options;
    try {
      await this.#loadLayout(layoutAttribute ?? defaultLayoutName);
    } catch (error) {
      if (!this.#layout) await this.#loadLayout(defaultLayoutName);
      this.#listener.onError(error);
    }
  }

  async #loadLayout(source: LayoutSource): Promise<void> {
    const request = ++this.#requestCount;
    const layout = findBuiltInLayout(source) ?? (await readCachedLayout(source));
    if (request === this.#requestCount) this.#applyLayout(layout);
  }

  #applyLayout(layout: Layout, pageLayout: Layout | undefined = layout): void {
    this.#requestCount++;
    this.#listener.onBeforeChange();
    [this.#layout, this.#pageLayout] = [layout, pageLayout];
    this.#listener.onChange();
  }
}
