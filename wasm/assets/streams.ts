import type { Bytes } from "./types.ts";

/** Small, since a browser inflates each chunk in one step and the ratio can reach 1000 to 1. */
const chunkBytes = 16_384;

export const createSizeLimitError = (maxBytes: number) =>
  new RangeError(`the file size exceeds the limit of ${maxBytes / 1e6} MB`);

/** Reads a stream to its end. Throws a RangeError as soon as it exceeds `maxBytes`. */
export async function readStream(
  stream: ReadableStream<Bytes>,
  maxBytes: number,
  onChunk?: () => void,
): Promise<Bytes> {
  const chunks: Bytes[] = [];
  let size = 0;
  const reader = stream.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    onChunk?.();
    chunks.push(next.value);
    size += next.value.length;
    if (size > maxBytes) {
      await reader.cancel();
      throw createSizeLimitError(maxBytes);
    }
  }
  const bytes = new Uint8Array(size);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

/** Decompresses incrementally, so that a decompression bomb is rejected at `maxBytes`. */
export function inflateBytes(
  bytes: Bytes,
  format: CompressionFormat,
  maxBytes: number,
): Promise<Bytes> {
  let offset = 0;
  const chunks = new ReadableStream<BufferSource>({
    pull(controller) {
      if (offset >= bytes.length) return controller.close();
      controller.enqueue(bytes.subarray(offset, offset + chunkBytes));
      offset += chunkBytes;
    },
  });
  return readStream(chunks.pipeThrough(new DecompressionStream(format)), maxBytes);
}
