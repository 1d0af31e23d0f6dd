import { Connection, type WorkerScript } from "../rpc/connection.ts";
import type { DecoderCalls } from "./protocol.ts";

export type DecoderConnection = Connection<DecoderCalls>;

const script: WorkerScript = {
  ownerName: "the decoder",
  file: "./worker.js",
  start: () => new Worker(new URL("./worker.js", import.meta.url), { type: "module" }),
};

/** The caller must then pass the `ResolvedFile` of core.wasm to `sendInit`. */
export function startDecoderWorker(): DecoderConnection {
  return new Connection(script);
}
