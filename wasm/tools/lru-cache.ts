/** A map that evicts its least recently used entry when it exceeds `capacity`. */
export class LruCache<Key, Value> {
  /** In order of last use. */
  readonly #entries = new Map<Key, Value>();
  readonly #capacity: number;
  readonly #onEvict: ((value: Value) => void) | undefined;

  constructor(capacity: number, onEvict?: (value: Value) => void) {
    this.#capacity = capacity;
    this.#onEvict = onEvict;
  }

  /** Returns the value for `key`. On a miss, caches the result of `create` unless it is undefined. */
  getOrCreate<Created extends Value | undefined>(key: Key, create: () => Created): Value | Created {
    const value = this.#entries.get(key) ?? create();
    if (value === undefined) return value;
    this.#entries.delete(key);
    this.#entries.set(key, value);
    for (const oldestKey of this.#entries.keys()) {
      if (this.#entries.size <= this.#capacity) break;
      this.evict(oldestKey);
    }
    return value;
  }

  evict(key: Key): void {
    const value = this.#entries.get(key);
    this.#entries.delete(key);
    if (value !== undefined) this.#onEvict?.(value);
  }
}
