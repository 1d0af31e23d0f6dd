// A receipt is the donor's random secret, and the bearer token of the HTTP API.
// @noble/hashes is used because plain HTTP pages lack crypto.subtle and crypto.randomUUID.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";

/** Crockford's base 32, which omits the letters that resemble digits. */
const alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const receiptLength = 32;
const canonicalPattern = new RegExp(`^[${alphabet}]{${receiptLength}}$`);
/** The output of formatReceipt, which the page displays and the receipt file contains. */
const formattedPattern = /[\dA-Z]{4}(-[\dA-Z]{4}){7}/;

export function generateReceipt(): string {
  return Array.from(randomBytes(receiptLength), (byte) => alphabet[byte % alphabet.length]).join(
    "",
  );
}

/** Separates groups of four characters with hyphens. */
export function formatReceipt(receipt: string): string {
  return (receipt.match(/.{4}/g) ?? []).join("-");
}

/**
 * Extracts the canonical receipt from `input`, or returns undefined. Tolerates lowercase,
 * punctuation, surrounding text, and O, I or L in place of a digit.
 */
export function parseReceipt(input: string): string | undefined {
  const text = input.normalize("NFKC").toUpperCase();
  const receipt = (formattedPattern.exec(text)?.[0] ?? text)
    .replace(/[\s\p{P}\p{Cf}]/gu, "")
    .replaceAll("O", "0")
    .replace(/[IL]/g, "1");
  return canonicalPattern.test(receipt) ? receipt : undefined;
}

/** SHA-256, in hexadecimal. */
export const computeSha256 = (text: string) => bytesToHex(sha256(utf8ToBytes(text)));

/** A random identifier for a session or a swipe. */
export const generateKey = () => bytesToHex(randomBytes(12));
