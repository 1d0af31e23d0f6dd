export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * Parses a JSON object whose "version" field is at most `maxVersion`. `fields` is empty if `text`
 * is null or `errorKind` is set. Callers must not overwrite data that has an unsupported version.
 */
export function parseVersionedJson(
  text: string | null,
  maxVersion: number,
): { fields: JsonObject; errorKind?: "unsupportedVersion" | "corrupt" } {
  try {
    const fields: unknown = JSON.parse(text ?? "{}");
    if (!isObject(fields)) return { fields: {}, errorKind: "corrupt" };
    return Number(fields.version) > maxVersion
      ? { fields: {}, errorKind: "unsupportedVersion" }
      : { fields };
  } catch {
    return { fields: {}, errorKind: "corrupt" };
  }
}
