import { createDecoder, type Decoder } from "anyswipe";

/** Runs `operation` on a temporary decoder, so that invalid input never reaches the keyboard. */
export async function withTemporaryDecoder<T>(
  operation: (decoder: Decoder) => Promise<T>,
): Promise<T> {
  const lexicon = new TextEncoder().encode("word\n");
  const decoder = await createDecoder({ engine: "template", language: "und", lexicon });
  try {
    return await operation(decoder);
  } finally {
    decoder.dispose();
  }
}
