// Share links. The fragment is "#layout=VERSION.PAYLOAD", where the payload is the layout's JSON,
// compressed with zlib (which adds a checksum) and encoded as base64url.
import type { LayoutJson } from "anyswipe";
import { inflateBytes } from "../../../shared/compression.ts";
import { maxLayoutBytes } from "../../../shared/limits.ts";
import { stripDerivedFields } from "./layout-file.ts";

const formatVersion = 1;
const corruptMessage = "this link is damaged or cut short: ask for it again, and copy all of it";
const unsupportedVersionMessage =
  "this link is from a later version of Anyswipe, so it cannot be opened here";
const tooLargeMessage = "this link holds more than the limit of 1 MB, so it was not opened";

/** Matches "#layout=". Mail clients percent-encode "=", some of them twice. */
const fragmentPrefixPattern = /#layout(?:=|%(?:25)?3D)/i;
/** Syntax that occurs in a layout file, but not in a message that contains a link. */
const layoutSyntaxPattern = /^[ \t>[]*(?:[{]|rows *:|<keyboard)/m;

export const isLayoutLink = (text: string) =>
  fragmentPrefixPattern.test(text) && !layoutSyntaxPattern.test(text);

async function encodePayload(json: string): Promise<string> {
  const payload = new Response(
    new Blob([json]).stream().pipeThrough(new CompressionStream("deflate")),
  );
  const bytes = new Uint8Array(await payload.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function createLinkFragment(layout: LayoutJson): Promise<string> {
  // Chat clients exclude a trailing "-" or "_" from a link. Padding the JSON changes the ending.
  for (let json = JSON.stringify(stripDerivedFields(layout)); ; json += " ") {
    const payload = await encodePayload(json);
    if (!/[-_]$/.test(payload)) return `#layout=${formatVersion}.${payload}`;
  }
}

/** Removes percent-encoding, line wrapping, quote prefixes and smart dashes added in transit. */
function normalizeLink(text: string): string {
  return text
    .replace(/(%(25)?[\da-f]{2})+/gi, (escapes) => {
      return new URLSearchParams(`=${escapes.replace(/%25(?=[\da-f]{2})/gi, "%")}`).get("") ?? "";
    })
    .replace(/[\s\p{Cf}>\\]/gu, "")
    .replace(/[–—]/g, "--");
}

/** Returns the unvalidated layout JSON from the link in `message`. */
export async function readLayoutLink(message: string): Promise<string> {
  const link = message.slice(Math.max(message.search(fragmentPrefixPattern), 0));
  try {
    return await decodeLink(link);
  } catch (error) {
    // Whitespace is either a line wrap inside the link or the end of the link, so try both.
    const [firstWord = ""] = link.trim().split(/\s/, 1);
    if (firstWord === link.trim()) throw error;
    return decodeLink(firstWord).catch(() => Promise.reject(error));
  }
}

async function decodeLink(link: string): Promise<string> {
  // Trailing text, such as a period or a tracking parameter, is ignored.
  const [, linkVersion, payload = ""] =
    /^(\d+)\.([\w-]*)/.exec(normalizeLink(link.replace(fragmentPrefixPattern, ""))) ?? [];
  if (Number(linkVersion) !== formatVersion)
    throw new Error(
      Number(linkVersion) > formatVersion ? unsupportedVersionMessage : corruptMessage,
    );
  try {
    const binary = atob(payload.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    const json = await inflateBytes(bytes, "deflate", maxLayoutBytes);
    return new TextDecoder("utf-8", { fatal: true }).decode(json);
  } catch (error) {
    throw new Error(error instanceof RangeError ? tooLargeMessage : corruptMessage);
  }
}
