import type { RpcCall } from "./instrument-page.ts";

declare global {
  /** When this worker received (`sentAt`) and completed each call, in Unix milliseconds. */
  var servedCalls: RpcCall[];
}

/** Injected as source text before a worker's code, so it must be self-contained. */
export function instrumentWorker(): void {
  const getUnixTimeMs = () => performance.timeOrigin + performance.now();
  const callsById = new Map<number, RpcCall>();
  globalThis.servedCalls = [];
  addEventListener("message", ({ data }) => {
    if (!data.call) return;
    const call = { name: data.call, sentAt: getUnixTimeMs() };
    callsById.set(data.id, call);
    servedCalls.push(call);
  });
  globalThis.postMessage = new Proxy(postMessage, {
    apply(post, _, args) {
      Reflect.apply(post, globalThis, args);
      const call = callsById.get(args[0].id);
      if (call) call.completedAt = getUnixTimeMs();
    },
  });
}
