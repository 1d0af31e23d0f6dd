import { modelFile, runtimeFiles, toolsChecksum } from "anyswipe:catalog";
import { Connection, type WorkerScript } from "../rpc/connection.ts";
import type { ToolCalls, ToolFiles } from "./protocol.ts";

export type ToolsConnection = Connection<ToolCalls>;

const script: WorkerScript = {
  ownerName: "the tools module",
  file: "./tools-worker.js",
  start: () => new Worker(new URL("./tools-worker.js", import.meta.url), { type: "module" }),
};

export function startToolsWorker(): ToolsConnection {
  const tools = { url: new URL("./tools.wasm", import.meta.url).href, sha256: toolsChecksum };
  const files: ToolFiles = { tools, model: modelFile, runtime: runtimeFiles };
  return new Connection<ToolCalls>(script).sendInit(files);
}
