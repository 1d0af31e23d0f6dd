// For Node only.

/** Throws where there is no `malloc_trim`, as with musl, or where FFI is not permitted. */
function callMallocTrim(): void {
  const ffi = process.getBuiltinModule("node:ffi") as { dlopen: CallableFunction };
  const symbols = { malloc_trim: { arguments: ["uint64"], return: "int32" } };
  ffi.dlopen(null, symbols).functions.malloc_trim(0n);
}

/**
 * Returns the free pages of glibc's heap to the system. glibc otherwise retains most of the memory
 * of a terminated worker, in per-thread arenas. Never rejects.
 */
export async function trimNativeHeap(): Promise<void> {
  if (process.platform !== "linux") return;
  const threads = process.getBuiltinModule("node:worker_threads");
  // In a worker, so that it neither blocks this thread nor prints FFI's ExperimentalWarning.
  await new Promise((resolve) =>
    new threads.Worker(`(${callMallocTrim})()`, { eval: true, execArgv: ["--no-warnings"] })
      .on("error", resolve)
      .on("exit", resolve),
  ).catch(() => {});
}

/** Below this, the garbage of a call is not worth a full collection. */
const minGarbageBytes = 2_000_000;

/**
 * In a Node worker that has loaded files, frees their buffers and returns the pages to the system.
 * A worker that then allocates little would hold them indefinitely. Does nothing in a browser.
 */
export function releaseWorkerGarbage(): void {
  const v8 = globalThis.process?.getBuiltinModule?.("node:v8");
  if (!v8 || process.memoryUsage().arrayBuffers < minGarbageBytes) return;
  try {
    // This is the only full collection that needs no V8 flag. A collection frees buffers in the
    // background, and the next one waits for that.
    for (let count = 0; count < 2; count++) v8.queryObjects(class {});
    callMallocTrim();
  } catch {
    // The memory then stays in use, as it does in other runtimes.
  }
}
