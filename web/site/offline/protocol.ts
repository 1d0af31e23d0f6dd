// Types and path conventions shared by the site's build, its pages and its service worker.

/** The precache manifest of one build of the site. Paths are relative to the site's root. */
export interface Release {
  /** A hash of all files. Each page contains it in `<meta name="release">`. */
  id: string;
  /** The language-independent files. A page is listed by its directory, as in "" or "studio/". */
  files: string[];
  /** The lexicon and context model of each language, by language code. */
  languages: Record<string, string[]>;
  /**
   * The base64 SHA-256 of each asset, except language files, which a host may serve decompressed.
   */
  checksums: Record<string, string>;
}

export interface OpenedMessage {
  type: "opened";
  release: string;
  /** The languages whose lexicons the page uses. With none, the neural engine is not cached. */
  languages: string[];
  /** The languages whose prompts to cache. Defaults to `languages`. */
  promptLanguages?: string[];
}

/** Sent by a page to the service worker, which may belong to a different release. */
export type ServiceWorkerMessage =
  /** The worker responds on the message's port with whether `languages` are now cached. */
  | OpenedMessage
  /** Tells a waiting worker to call skipWaiting(). */
  | { type: "take-over" };

/** The operator can change these at any time, so they are not part of a release. */
export const studyPath = "donate/study.json";
export const documentsPath = "donate/documents/";

/** Whether the file name contains a content hash, so that the file is equal in all releases. */
export const isHashed = (path: string) => path.startsWith("assets/");

export const isTrimmedRuntimeFile = (path: string) =>
  /^assets\/ort-wasm-trimmed.*\.wasm/.test(path);

/** The trimmed ONNX Runtime and the model, which the donation page does not use. */
export const isNeuralEngineFile = (path: string) =>
  isTrimmedRuntimeFile(path) || /^assets\/.*\.onnx/.test(path);

/** The stock ONNX Runtime, which only a model with another graph needs. */
export const isStockRuntimeFile = (path: string) => /^assets\/ort-wasm-simd.*\.wasm/.test(path);

/** Whether the decoder or the tools check the file's SHA-256 on load, and reload it if corrupt. */
export const isVerifiedByPackage = (path: string) => /\.(wasm|onnx)$/.test(path);

/** The emoji page's script and data, which are cached on first use and never precached. */
export const isEmojiFile = (path: string) => /^assets\/([a-z]+\.)?emoji-/.test(path);

export const isPage = (path: string) => path === "" || path.endsWith("/");

/** "en" for "assets/en.lexicon-BeQGlIAc.gz". */
export function getAssetLanguage(path: string): string | undefined {
  return /^assets\/([a-z]{2,3})\.[^/]*(lexicon|context)/.exec(path)?.[1];
}
