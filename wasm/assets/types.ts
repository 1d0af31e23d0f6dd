export type Bytes = Uint8Array<ArrayBuffer>;

/** A file that is distributed with the package. */
export interface BundledAsset {
  url: string;
  /** The first hexadecimal digits of the SHA-256 of its decompressed contents. */
  sha256: string;
  /** The response body, if the main thread has downloaded it. It has not been verified. */
  prefetchedBytes?: Bytes;
}

/** A bundled asset, an absolute URL, or the file's contents. */
export type ResolvedFile = BundledAsset | string | Bytes;

/** The two builds of ONNX Runtime's WebAssembly. */
export interface RuntimeFiles {
  /** Has only the code that the graphs of `trimmedGraphHashes` execute. Any other code traps. */
  trimmed: BundledAsset;
  /** The `hashGraph` of each model that was profiled. */
  trimmedGraphHashes: string[];
  stock: BundledAsset;
}
