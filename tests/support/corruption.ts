import { constants, deflateRawSync, deflateSync, gzipSync } from "node:zlib";

const binaryContentType = "application/octet-stream";

/** Responses that simulate corruption of a file by a network, a proxy or a disk. */
export const corruptions = {
  truncated: (original: Buffer) => ({
    type: binaryContentType,
    body: original.subarray(0, original.length >> 1),
  }),
  /** Flips one bit in a WebAssembly module's data section, so that the module still compiles. */
  flipped: (original: Buffer) => ({
    type: binaryContentType,
    body: original.map((byte, i) => (i === original.length - 2000 ? byte ^ 1 : byte)),
  }),
  "a web page": () => ({ type: "text/html", body: "<!doctype html><title>Sign in</title>" }),
  "a line of text": () => ({ type: "text/plain", body: "Unavailable\n" }),
};

/**
 * Yields deterministic copies of `text` with characters deleted, replaced, inserted or repeated.
 */
export function* generateMutations(text: string, count: number): Generator<string> {
  const specialTokens = [...'{}[]",:\\%=#.-_ \n019eA\u0000é😀', "\uD800", "%25", "%E2%80"];
  let state = 1;
  const getRandomInteger = (limit: number) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  for (let i = 0; i < count; i++) {
    let mutated = text;
    for (let editCount = 1 + getRandomInteger(3); editCount > 0; editCount--) {
      const index = getRandomInteger(mutated.length + 1);
      const added = [
        "",
        specialTokens[getRandomInteger(specialTokens.length)],
        text.slice(index, index + getRandomInteger(40)),
      ][getRandomInteger(3)];
      const deletedCount =
        [0, 1, getRandomInteger(40), getRandomInteger(text.length)][getRandomInteger(4)] ?? 0;
      mutated = mutated.slice(0, index) + added + mutated.slice(index + deletedCount);
    }
    yield mutated;
  }
}

/** Builds a stream that decompresses to `megabytes` of spaces, by repeating one deflate block. */
export function createCompressionBomb(format: "gzip" | "deflate", megabytes: number): Buffer {
  const unfinished = { finishFlush: constants.Z_FULL_FLUSH };
  const spaces = Buffer.alloc(1e6, " ");
  const start = (format === "gzip" ? gzipSync : deflateSync)(spaces, unfinished);
  return Buffer.concat([start, ...Array(megabytes - 1).fill(deflateRawSync(spaces, unfinished))]);
}
