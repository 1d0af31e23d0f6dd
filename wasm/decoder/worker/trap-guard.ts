type WasmFunction = (...args: unknown[]) => unknown;

/**
 * Like `WebAssembly.instantiate`, but once an exported function has thrown, every one throws that
 * error. A trap leaves the memory inconsistent, so further calls could deadlock or be incorrect.
 */
export async function instantiateWithTrapGuard(binary: BufferSource, imports: WebAssembly.Imports) {
  const { instance, module } = await WebAssembly.instantiate(binary, imports);
  let trap: unknown;
  let hasBeenCalled = false;
  const guardFunction =
    (exported: WasmFunction): WasmFunction =>
    (...args) => {
      if (trap) throw trap;
      const isFirstCall = !hasBeenCalled;
      hasBeenCalled = true;
      try {
        return exported(...args);
      } catch (error) {
        // A C++ exception that reaches JavaScript is a number.
        trap = error instanceof Error ? error : new WebAssembly.RuntimeError(`exception ${error}`);
        // The first call runs the static constructors. Emscripten would leave its error unhandled
        // and never finish starting, so the next call throws it instead.
        if (!isFirstCall) throw trap;
      }
    };
  const exports = Object.entries(instance.exports).map(([name, value]) => [
    name,
    typeof value === "function" ? guardFunction(value as WasmFunction) : value,
  ]);
  return { instance: { exports: Object.fromEntries(exports) }, module };
}
