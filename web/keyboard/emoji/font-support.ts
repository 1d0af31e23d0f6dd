import type { EmojiEntry } from "anyswipe:emoji";

/** Assumed if no color font is detected, as when the browser blocks reading a canvas. */
const fallbackVersion = 13;
const sizePx = 16;

/** Whether `emoji` is one glyph with its own colors. A missing glyph has the color of the text. */
function isDrawnInColor(context: CanvasRenderingContext2D, emoji: string): boolean {
  if (context.measureText(emoji).width > 1.5 * context.measureText("😀").width) return false;
  context.clearRect(0, 0, sizePx, sizePx);
  context.fillText(emoji, 0, 0);
  // The text is black, and a browser may add slight noise to the pixels.
  const { data } = context.getImageData(0, 0, sizePx, sizePx);
  return data.some((value, i) => i % 4 < 3 && value > 64 && (data[i | 3] ?? 0) > 128);
}

/** Returns the latest version of Unicode Emoji that the device's fonts have, from a sample of each. */
export function findMaxSupportedVersion(entries: readonly EmojiEntry[]): number {
  const context = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!context) return fallbackVersion;
  context.font = `${sizePx}px "Apple Color Emoji", "Segoe UI Emoji", "Noto Color Emoji", sans-serif`;
  context.textBaseline = "top";
  const samples = [...new Set(entries.map(({ version }) => version))]
    .sort((a, b) => b - a)
    .map((version) => entries.find((entry) => entry.version === version) as EmojiEntry);
  return samples.find(({ emoji }) => isDrawnInColor(context, emoji))?.version ?? fallbackVersion;
}
