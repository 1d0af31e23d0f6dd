import type { LayoutJson } from "anyswipe";
import type { Settings } from "../../common/storage/settings.ts";
import { type Draft, toDraft } from "../../common/storage/studio-drafts.ts";
import { isTypingTestRecord, type TypingTestRecord } from "../../common/storage/typing-history.ts";
import { isObject, parseVersionedJson } from "../../common/storage/versioned-json.ts";

/** A word list or a model, with its id and title in the file store. */
export interface EmbeddedFile {
  id: string;
  title: string;
  base64: string;
  /** Whether a word list adds to every language instead of being one. */
  isExtra?: boolean;
}

export interface Backup {
  /** The keyboard's profile JSON, which has its own version field. */
  profile: string | null;
  settings: Settings;
  layouts: { id: string; layout: LayoutJson }[];
  /** Typing test results by layout id. */
  typingTests: Record<string, TypingTestRecord[]>;
  /** The studio's pins and unapplied rows by layout id. The field is optional in the file. */
  studioDrafts: Record<string, Draft>;
  /** Empty for a backup of version 1. */
  files: EmbeddedFile[];
}

const format = "anyswipe-backup";
const version = 2;

/** Whether `text` is a backup, possibly a truncated or corrupt one. */
export const looksLikeBackup = (text: string) => text.includes(format);

export const serializeBackup = (backup: Backup) => JSON.stringify({ format, version, ...backup });

/** Parses a backup and validates its structure. The core validates the profile and the layouts. */
export function parseBackup(text: string): Backup {
  const { fields, errorKind } = parseVersionedJson(text, version);
  if (errorKind && looksLikeBackup(text)) {
    throw new Error(
      errorKind === "unsupportedVersion"
        ? "it is from a later version of Anyswipe"
        : "it is cut short or damaged",
    );
  }
  if (fields.format !== format) throw new Error("it is not an Anyswipe backup");
  const { profile, settings, layouts, typingTests, studioDrafts = {} } = fields;
  const files = fields.version === 1 ? [] : fields.files;
  const isEmbeddedFile = (item: unknown) =>
    isObject(item) &&
    [item.id, item.title, item.base64].every((value) => typeof value === "string");
  const isLayoutEntry = (item: unknown) =>
    isObject(item) && typeof item.id === "string" && isObject(item.layout);
  const isResultArray = (item: unknown) => Array.isArray(item) && item.every(isTypingTestRecord);
  const validityByField = {
    version: fields.version === 1 || fields.version === version,
    profile: profile === null || typeof profile === "string",
    settings: isObject(settings),
    layouts: Array.isArray(layouts) && layouts.every(isLayoutEntry),
    typingTests: isObject(typingTests) && Object.values(typingTests).every(isResultArray),
    studioDrafts: isObject(studioDrafts),
    files: Array.isArray(files) && files.every(isEmbeddedFile),
  };
  const [invalidField] = Object.entries(validityByField).find(([, isValid]) => !isValid) ?? [];
  if (invalidField) throw new Error(`its "${invalidField}" field is missing or damaged`);
  const drafts = Object.entries(studioDrafts as object).map(([id, draft]) => [id, toDraft(draft)]);
  return {
    profile,
    settings,
    layouts,
    typingTests,
    studioDrafts: Object.fromEntries(drafts),
    files,
  } as Backup;
}
