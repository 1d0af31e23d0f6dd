import type { Candidate, DecodeOptions, Decoder, Point } from "../../../wasm/decoder/index.ts";
import { hasSameItems } from "./cache-key.ts";
import type { DecoderConfig } from "./decoder-session.ts";

/** Must equal `kMaxPointerUpDelayMs` in core/decoder/gesture/timestamps.cpp. */
const maxPointerUpDelayMs = 60;

/** Removes a last sample that repeats the last move without a dwell. The decoder ignores it. */
export function dropDuplicatePointerUp(path: readonly Point[]): readonly Point[] {
  const [lastMove, pointerUp] = path.slice(-2);
  if (!lastMove || !pointerUp) return path;
  const hasSamePosition = pointerUp.x === lastMove.x && pointerUp.y === lastMove.y;
  const isDuplicate = hasSamePosition && pointerUp.t - lastMove.t <= maxPointerUpDelayMs;
  return isDuplicate ? path.slice(0, -1) : path;
}

/**
 * A decode of a swipe that is still in progress. After `pointerup`, Chromium delays a worker's
 * messages until it has painted, so only a result that has already arrived can be in that frame.
 */
export class SpeculativeDecode {
  readonly candidates: Promise<Candidate[]>;
  readonly #cacheKey: unknown[];

  constructor(
    decoder: Decoder,
    config: DecoderConfig,
    path: readonly Point[],
    options: DecodeOptions,
  ) {
    this.#cacheKey = computeCacheKey(decoder, config, path, options);
    this.candidates = decoder.decode(path, { ...options, swearing: config.swearing });
  }

  /** Whether this decode used exactly the same decoder, configuration, points and options. */
  matchesRequest(...request: Parameters<typeof computeCacheKey>): boolean {
    return hasSameItems(computeCacheKey(...request), this.#cacheKey);
  }
}

function computeCacheKey(
  decoder: Decoder,
  { layout, languages, lexicons, extraWords, model, swearing }: DecoderConfig,
  path: readonly Point[],
  { context, count }: DecodeOptions,
): unknown[] {
  const cacheKey: unknown[] = [decoder, layout, extraWords, model, swearing, context, count];
  cacheKey.push(...languages, ...lexicons);
  for (const { x, y, t } of path) cacheKey.push(x, y, t);
  return cacheKey;
}
