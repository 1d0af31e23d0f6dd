import type { Features, Model, Shared } from "anyswipe:core";
import { loadBytes } from "../../assets/load-bytes.ts";
import type { BundledAsset, ResolvedFile, RuntimeFiles } from "../../assets/types.ts";
import { RuntimeStartError } from "../../rpc/protocol.ts";
import { maxModelBytes } from "../limits.ts";
import { unwrapResult } from "./core.ts";
import { hashGraph } from "./onnx-graph.ts";
import { Runtime, type Session } from "./runtime.ts";

/** Returns undefined if the stock runtime should be used. */
async function createTrimmedSession(
  model: Uint8Array,
  { trimmed, trimmedGraphHashes }: RuntimeFiles,
): Promise<Session | undefined> {
  if (!trimmedGraphHashes.includes(hashGraph(model) ?? "")) return undefined;
  try {
    return await Runtime.getInstance(trimmed, "trimmed").createSession(model);
  } catch (error) {
    // Without a trap, the cause is a lack of memory, of which the stock runtime needs more.
    if (error instanceof RuntimeStartError && !error.message.includes("RuntimeError")) throw error;
    return undefined;
  }
}

/**
 * A loaded model file: its graph in ONNX Runtime, and its metadata in the core. A graph for which
 * the runtime was trimmed runs there until a trap. Only then, or for another graph, is the stock
 * runtime downloaded.
 */
export class Network {
  readonly model: Model;
  readonly #bytes: Uint8Array;
  readonly #stockFile: BundledAsset;
  #trimmedSession: Session | undefined;
  #stockSession: Session | undefined;
  #stockSessionLoad: Promise<Session> | undefined;

  private constructor(model: Model, bytes: Uint8Array, stockFile: BundledAsset) {
    this.model = model;
    this.#bytes = bytes;
    this.#stockFile = stockFile;
  }

  static async load(
    core: Promise<Shared>,
    file: ResolvedFile,
    files: RuntimeFiles,
  ): Promise<Network> {
    // Only the bundled model is known to use the trimmed runtime before it has been read.
    if (typeof file === "object" && "url" in file) {
      Runtime.getInstance(files.trimmed, "trimmed")
        .download(files.trimmed.prefetchedBytes)
        .catch(() => {}); // createSession retries it
    }
    const bytes = await loadBytes(file, "the model", maxModelBytes);
    const network = new Network(unwrapResult((await core).readModel(bytes)), bytes, files.stock);
    try {
      network.#trimmedSession = await createTrimmedSession(bytes, files);
      if (!network.#trimmedSession) await network.#loadStockSession();
      return network;
    } catch (error) {
      network.model.delete();
      throw error;
    }
  }

  /** After a trap, waits for the stock runtime, and rejects if that cannot be loaded. */
  async run(features: Features): Promise<Float32Array> {
    return (await this.#runTrimmed(features)) ?? (await this.#loadStockSession()).run(features);
  }

  /**
   * Like `run`, but resolves to undefined while the stock runtime is unavailable. Only the call that
   * traps waits for it, for at most `timeoutMs`. Later calls retry a failed download.
   */
  async runIfAvailable(features: Features, timeoutMs: number): Promise<Float32Array | undefined> {
    const waitMs = this.#trimmedSession ? timeoutMs : 0;
    const output = await this.#runTrimmed(features);
    if (output) return output;
    if (!this.#stockSession) await waitUntilSettled(this.#loadStockSession(), waitMs);
    return this.#stockSession?.run(features);
  }

  /** Returns each golden swipe's largest output difference. Throws if one exceeds the tolerance. */
  async checkGoldens(): Promise<number[]> {
    const differences: number[] = [];
    for (let index = 0; index < this.model.goldenCount(); index++) {
      const output = await this.run(unwrapResult(this.model.getGoldenInput(index)));
      differences.push(unwrapResult(this.model.checkGolden(index, output)));
    }
    return differences;
  }

  async release(): Promise<void> {
    this.model.delete();
    await this.#trimmedSession?.release();
    // Not awaited, since the download may be in progress.
    this.#stockSessionLoad?.then((session) => session.release()).catch(() => {});
  }

  async #runTrimmed(features: Features): Promise<Float32Array | undefined> {
    try {
      return await this.#trimmedSession?.run(features);
    } catch {
      this.#trimmedSession = undefined;
      return undefined;
    }
  }

  #loadStockSession(): Promise<Session> {
    this.#stockSessionLoad ??= Runtime.getInstance(this.#stockFile, "stock")
      .createSession(this.#bytes)
      .then(
        (session) => {
          this.#stockSession = session;
          return session;
        },
        (error) => {
          this.#stockSessionLoad = undefined;
          throw error;
        },
      );
    return this.#stockSessionLoad;
  }
}

function waitUntilSettled(promise: Promise<unknown>, timeoutMs: number): Promise<unknown> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, timeoutMs);
    promise.then(resolve, resolve).finally(() => clearTimeout(timer));
  });
}
