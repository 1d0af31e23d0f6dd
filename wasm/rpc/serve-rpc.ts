// The worker's side of the RPC. connection.ts is the client side.
import { releaseWorkerGarbage } from "./native-heap.ts";
import type { Heartbeat, Reply, Request } from "./protocol.ts";

interface Port {
  onmessage: ((event: { data: unknown }) => void) | null;
  postMessage(message: Reply | Heartbeat): void;
}

const heartbeatIntervalMs = 1000;

const port = (globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort ??
  globalThis) as unknown as Port;

/** Resets the client's timeout, and raises it to `minTimeoutMs` until the next heartbeat. */
export function sendHeartbeat(minTimeoutMs: number): void {
  port.postMessage({ minTimeoutMs });
}

/**
 * Passes the first message to `createService`, and dispatches each later one to a method of its
 * result. `minTimeoutsMs` lists the methods that load files, which can block the thread, and so its
 * heartbeats.
 */
export function serveRpc<InitMessage>(
  createService: (initMessage: InitMessage) => object,
  minTimeoutsMs: Record<string, number> = {},
): void {
  const pendingRequests = new Set<Request>();
  let heartbeatTimer: ReturnType<typeof setInterval> | undefined;
  const sendCurrentHeartbeat = () =>
    sendHeartbeat(
      [...pendingRequests].reduce((max, { call }) => Math.max(max, minTimeoutsMs[call] ?? 0), 0),
    );

  async function handleRequest(service: object, request: Request): Promise<void> {
    const { id, call, args } = request;
    if (pendingRequests.size === 0)
      heartbeatTimer = setInterval(sendCurrentHeartbeat, heartbeatIntervalMs);
    pendingRequests.add(request);
    if (call in minTimeoutsMs) sendCurrentHeartbeat();
    try {
      const result = await Reflect.apply(Reflect.get(service, call), service, args);
      if (call in minTimeoutsMs) releaseWorkerGarbage();
      port.postMessage({ id, result });
    } catch (error) {
      const { name, message } = error instanceof Error ? error : new Error(String(error));
      port.postMessage({ id, error: { name, message } });
    }
    pendingRequests.delete(request);
    if (call in minTimeoutsMs) sendCurrentHeartbeat();
    if (pendingRequests.size === 0) clearInterval(heartbeatTimer);
  }

  port.onmessage = ({ data: initMessage }) => {
    const service = createService(initMessage as InitMessage);
    port.onmessage = ({ data }) => handleRequest(service, data as Request);
  };
}
