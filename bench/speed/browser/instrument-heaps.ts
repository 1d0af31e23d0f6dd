declare global {
  /** Returns the size in bytes of each WebAssembly memory that this thread has created. */
  function getHeapSizes(): number[];
}

/** Injected as source text before a page's or worker's code, so it must be self-contained. */
export function instrumentHeaps(): void {
  const { Memory } = WebAssembly;
  const heaps = new Set<WebAssembly.Memory>();
  globalThis.getHeapSizes = () => Array.from(heaps, ({ buffer }) => buffer.byteLength);

  // A module either imports a memory or exports its own.
  const recordMemories = (created: object) => {
    const { exports } = Reflect.get(created, "instance") ?? created;
    for (const value of [created, ...Object.values(exports ?? {})]) {
      if (value instanceof Memory) heaps.add(value);
    }
    return created;
  };
  for (const name of ["Memory", "Instance", "instantiate", "instantiateStreaming"] as const) {
    const proxy = new Proxy(WebAssembly[name], {
      construct: (target, args) => recordMemories(Reflect.construct(target, args)),
      apply: (target, self, args) => Reflect.apply(target, self, args).then(recordMemories),
    });
    Reflect.set(WebAssembly, name, proxy);
  }
}
