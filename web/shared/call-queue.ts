// The package's serial task queue, for pages that must order asynchronous work.
export { CallQueue } from "../../wasm/rpc/call-queue.ts";
