/** Why stored data cannot be read or written. Each page maps these to its own messages. */
export type StorageErrorKind = "forbidden" | "full" | "unsupportedVersion" | "corrupt";

/** Classifies an exception from Web Storage or IndexedDB. "corrupt" is for parsers to report. */
export function classifyStorageError(error: unknown): Exclude<StorageErrorKind, "corrupt"> {
  const name = error instanceof Error ? error.name : "";
  if (name === "VersionError") return "unsupportedVersion";
  return name === "QuotaExceededError" ? "full" : "forbidden";
}
