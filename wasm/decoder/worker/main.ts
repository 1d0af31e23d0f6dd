import type { ResolvedFile } from "../../assets/types.ts";
import { sendHeartbeat, serveRpc } from "../../rpc/serve-rpc.ts";
import { defaultTimeoutMs } from "../../rpc/watchdog.ts";
import type { DecoderCalls } from "../protocol.ts";
import { DecoderService } from "./decoder-service.ts";

/** Compiling ONNX Runtime, or parsing a large file, blocks a slow phone's worker for seconds. */
const minTimeoutsMs = {
  open: defaultTimeoutMs,
  setLanguage: defaultTimeoutMs,
  setExtraWords: defaultTimeoutMs,
  loadModel: 20_000,
  loadContext: 20_000,
} satisfies Partial<Record<keyof DecoderCalls, number>>;

const extendTimeout = (durationMs: number) => sendHeartbeat(defaultTimeoutMs + durationMs);

serveRpc((coreFile: ResolvedFile) => new DecoderService(coreFile, extendTimeout), minTimeoutsMs);
