// Converts exceptions and error codes to messages in the study's language.
import type { StorageErrorKind } from "../../web/site/common/storage/storage-error.ts";
import { ApiError } from "./api.ts";
import { getText, isTextKey, LocalizedError, type TextKey } from "./texts.ts";

const storageErrorTextKeys: Record<StorageErrorKind, TextKey> = {
  forbidden: "storage_forbidden",
  full: "storage_full",
  unsupportedVersion: "storage_later",
  corrupt: "storage_damaged",
};

export function describeStorageError(kind: StorageErrorKind): string {
  return getText(storageErrorTextKeys[kind]);
}

/** `code` is an error code of the HTTP API. */
export function describeErrorCode(code: string): string {
  const key = code === "bad_trial" ? "error_bad_request" : `error_${code}`;
  return getText(isTextKey(key) ? key : "error_unexpected");
}

/** For an upload that failed and will be retried. */
export function describeUploadError({ code }: ApiError): string {
  return describeErrorCode(code === "unreachable" ? "offline" : code);
}

/** For an action that the donor started. `contact` is the operator's contact address. */
export function describeActionError(error: unknown, contact: string): string {
  if (error instanceof LocalizedError) return error.message;
  if (!(error instanceof ApiError)) return getText("error_unexpected");
  if (/receipt|withdrawn|^(unreachable|closed)$/.test(error.code))
    return describeErrorCode(error.code);
  // The texts of the other codes refer to uploads, so a generic text replaces them.
  return getText("error_failed", { contact });
}
