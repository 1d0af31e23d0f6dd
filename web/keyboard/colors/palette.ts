// Chooses the colors that a page has not specified, so that every label contrasts with its surface.

/** Red, green, blue and alpha in sRGB, each from 0 to 1. */
export type Color = readonly [number, number, number, number];

/** The custom properties, without their prefix `--anyswipe-`. */
export const colorNames = [
  "background",
  "text",
  "key",
  "key-text",
  "function-key",
  "function-key-text",
  "suggestion",
  "suggestion-text",
  "accent",
  "accent-text",
] as const;
export type ColorName = (typeof colorNames)[number];

/** The colors that keyboard.css has a `--default-` property for. */
export const defaultColorNames = ["background", "text", "key", "accent"] as const;
export type DefaultColors = Record<(typeof defaultColorNames)[number], Color>;

/** WCAG 2's contrast ratios for normal text, and for large text and icons. */
const minContrast = 4.5;
const minSpecifiedContrast = 3;
const black: Color = [0, 0, 0, 1];
const white: Color = [1, 1, 1, 1];

/** Returns an opaque mixture, with `fraction` of `other`. */
function mixColors(base: Color, other: Color, fraction: number): Color {
  const mixChannel = (i: 0 | 1 | 2) => base[i] + fraction * (other[i] - base[i]);
  return [mixChannel(0), mixChannel(1), mixChannel(2), 1];
}

/** Returns `color` as it appears over the opaque `backdrop`. */
export const compositeColor = (color: Color, backdrop: Color) =>
  mixColors(backdrop, color, color[3]);

function computeLuminance([red, green, blue]: Color): number {
  const toLinear = (value: number) =>
    value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  return 0.2126 * toLinear(red) + 0.7152 * toLinear(green) + 0.0722 * toLinear(blue);
}

function computeContrast(text: Color, surface: Color): number {
  const ratio =
    (computeLuminance(compositeColor(text, surface)) + 0.05) / (computeLuminance(surface) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

const chooseBlackOrWhite = (color: Color) =>
  computeContrast(black, color) > computeContrast(white, color) ? black : white;

/** Returns the first candidate that is readable on `surface`, or else black or white. */
function chooseText(surface: Color, ...candidates: Color[]): Color {
  const readable = candidates.find((text) => computeContrast(text, surface) >= minContrast);
  return readable ?? chooseBlackOrWhite(surface);
}

/** Returns `surface`, unless `text` needs it to be mixed with `fraction` or all of black or white. */
function chooseSurface(surface: Color, text: Color | undefined, fraction: number): Color {
  if (!text || computeContrast(text, surface) >= minSpecifiedContrast) return surface;
  const opposite = chooseBlackOrWhite(text);
  const mixture = mixColors(surface, opposite, fraction);
  return computeContrast(text, mixture) >= minContrast ? mixture : opposite;
}

/** Returns the value of each internal property of keyboard.css, without its prefix `--`. */
export function resolvePalette(
  specified: Partial<Record<ColorName, Color>>,
  defaults: DefaultColors,
  page: Color,
): Record<string, Color> {
  /** `--anyswipe-text` applies to every surface on which it is readable. */
  const chooseLabel = (surface: Color, fallback: Color) =>
    specified.text && computeContrast(specified.text, surface) >= minSpecifiedContrast
      ? specified.text
      : chooseText(surface, fallback);
  const board = compositeColor(
    specified.background ?? chooseSurface(defaults.background, specified.text, 0.88),
    page,
  );
  const text = chooseLabel(board, defaults.text);

  const resolvePair = (name: "key" | "function-key" | "suggestion", defaultSurface: Color) => {
    const label = specified[`${name}-text`];
    const surface = compositeColor(
      specified[name] ?? chooseSurface(defaultSurface, label ?? specified.text, 0.75),
      board,
    );
    return [surface, label ?? chooseLabel(surface, defaults.text)] as const;
  };
  const [key, keyText] = resolvePair("key", defaults.key);
  const [functionKey, functionKeyText] = resolvePair("function-key", mixColors(board, text, 0.09));
  const [suggestion, suggestionText] = resolvePair("suggestion", board);
  const accent = compositeColor(
    specified.accent ?? chooseSurface(defaults.accent, specified["accent-text"], 0.5),
    board,
  );
  const pressedKey = mixColors(key, accent, 0.35);
  const selected = mixColors(suggestion, accent, 0.13);
  const selectedText = specified["suggestion-text"] ?? mixColors(accent, suggestionText, 0.25);
  return {
    "board-background": board,
    text,
    "muted-text": chooseText(board, mixColors(text, board, 0.25), text),
    keycap: key,
    "key-text": keyText,
    "function-keycap": functionKey,
    "function-key-text": functionKeyText,
    "pressed-keycap": pressedKey,
    "pressed-key-text": chooseText(pressedKey, keyText),
    "menu-background": key,
    // Transparent if it is the board's color, which may itself be translucent.
    "suggestion-background": suggestion.every(
      (value, i) => Math.abs(value - (board[i] ?? 0)) < 1e-6,
    )
      ? [0, 0, 0, 0]
      : suggestion,
    "suggestion-text": suggestionText,
    "selected-background": selected,
    "selected-text": chooseText(selected, selectedText, suggestionText),
    accent,
    "accent-text": specified["accent-text"] ?? chooseText(accent, board),
  };
}
