// `Uint8Array.toBase64` is newer than the oldest supported browsers.

/** A multiple of 3, so that no chunk but the last is padded. */
const chunkByteCount = 3 * 8192;

export function encodeBase64(buffer: ArrayBuffer): string {
  const bytes = new Uint8Array(buffer);
  const chunks: string[] = [];
  for (let offset = 0; offset < bytes.length; offset += chunkByteCount) {
    chunks.push(btoa(String.fromCharCode(...bytes.subarray(offset, offset + chunkByteCount))));
  }
  return chunks.join("");
}

/** Throws if `text` is not base64. */
export function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  let binary: string;
  try {
    binary = atob(text);
  } catch {
    throw new Error("it is damaged");
  }
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
