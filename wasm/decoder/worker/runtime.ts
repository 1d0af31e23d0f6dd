import type { Features } from "anyswipe:core";
import createOnnxRuntime, { type OnnxRuntime } from "anyswipe:onnxruntime";
import { loadBytes } from "../../assets/load-bytes.ts";
import type { BundledAsset, Bytes } from "../../assets/types.ts";
import { RuntimeStartError } from "../../rpc/protocol.ts";
import { instantiateWithTrapGuard } from "./trap-guard.ts";

/** A model's graph, loaded in a runtime. */
export interface Session {
  run(features: Features): Promise<Float32Array>;
  release(): Promise<void>;
}

/**
 * ONNX Runtime always requests a shared memory with a maximum of 4 GB. Shared memory is reserved up
 * front, and iOS 17 rejects that much (microsoft/onnxruntime issue 22086). The stock runtime's 384
 * MiB suffice for the copies made while loading a model of maximum size.
 */
const maxPageCounts = { trimmed: 1024, stock: 6144 };

/** One instance of ONNX Runtime. It starts with its first session. */
export class Runtime {
  /** By URL. Instances are shared, since the library cannot release one. */
  static readonly #instances = new Map<string, Runtime>();

  readonly #file: BundledAsset;
  readonly #library: OnnxRuntime;
  #binary: Bytes | undefined;
  #download: Promise<void> | undefined;

  private constructor(file: BundledAsset, kind: keyof typeof maxPageCounts) {
    this.#file = { url: file.url, sha256: file.sha256 };
    this.#library = createOnnxRuntime({
      // biome-ignore lint/complexity/useArrowFunction: the library calls it with `new`
      Memory: function (descriptor) {
        return new WebAssembly.Memory({ ...descriptor, maximum: maxPageCounts[kind] });
      },
      instantiate: (_, imports) => {
        const binary = this.#binary as Bytes;
        this.#binary = undefined;
        return kind === "trimmed"
          ? instantiateWithTrapGuard(binary, imports)
          : WebAssembly.instantiate(binary, imports);
      },
    });
    // A single thread needs no cross-origin isolation, so it works on any static host and on iOS.
    this.#library.env.wasm.numThreads = 1;
    // A placeholder, which prevents a download. The library would copy and retain the real binary.
    this.#library.env.wasm.wasmBinary = new Uint8Array(1);
  }

  static getInstance(file: BundledAsset, kind: keyof typeof maxPageCounts): Runtime {
    const runtime = Runtime.#instances.get(file.url) ?? new Runtime(file, kind);
    Runtime.#instances.set(file.url, runtime);
    return runtime;
  }

  /** A failed download is retried by the next call. */
  download(prefetchedBytes?: Bytes): Promise<void> {
    this.#download ??= loadBytes({ ...this.#file, prefetchedBytes }, "ONNX Runtime").then(
      (bytes) => {
        this.#binary = bytes;
      },
      (error) => {
        this.#download = undefined;
        throw error;
      },
    );
    return this.#download;
  }

  async createSession(model: Uint8Array): Promise<Session> {
    await this.download();
    const { InferenceSession, Tensor } = this.#library;
    const session = await InferenceSession.create(model).catch(rethrowLoadError);
    return {
      run: async ({ channels, values }) => {
        const features = new Tensor("float32", values, [1, channels, values.length / channels]);
        const { output } = await session.run({ features });
        return output?.data as Float32Array;
      },
      // It rejects after a trap, when there is nothing left to free.
      release: () => session.release().catch(() => {}),
    };
  }
}

function rethrowLoadError(cause: unknown): never {
  const message = cause instanceof Error ? cause.message : String(cause);
  // ONNX Runtime has no error types. This is its wording for a module that failed to start.
  if (message.includes("no available backend found")) {
    throw new RuntimeStartError(`ONNX Runtime could not start: ${message}`);
  }
  throw new Error(`ONNX Runtime could not load the model: ${message}`);
}
