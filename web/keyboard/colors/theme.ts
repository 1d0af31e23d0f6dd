import { walkAncestors } from "../fields/flat-tree.ts";
import {
  type Color,
  colorNames,
  compositeColor,
  type DefaultColors,
  defaultColorNames,
  resolvePalette,
} from "./palette.ts";

/** The custom properties that are used as the page wrote them, by internal property. */
const verbatimProperties: Readonly<Record<string, string>> = {
  "board-background": "--anyswipe-background",
  keycap: "--anyswipe-key",
  "function-keycap": "--anyswipe-function-key",
  "suggestion-background": "--anyswipe-suggestion",
  accent: "--anyswipe-accent",
};
const colorProperties = colorNames.map((name) => `--anyswipe-${name}`);

/** Applies `resolvePalette` to the element, whenever the page changes its color properties. */
export class Theme {
  readonly #element: HTMLElement;
  /** Resolves CSS colors. */
  readonly #probe = document.createElement("div");
  readonly #paletteStyle: CSSStyleDeclaration;
  readonly #inheritedStyle: CSSStyleDeclaration;
  #cacheKey = "";

  constructor(root: ShadowRoot) {
    this.#element = root.host as HTMLElement;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(":host {} :host {}");
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    this.#paletteStyle = (sheet.cssRules[0] as CSSStyleRule).style;
    this.#inheritedStyle = (sheet.cssRules[1] as CSSStyleRule).style;

    // No event reports a change of a custom property, but one reports a transition that it starts.
    for (const property of [...colorProperties, "--default-text"]) {
      const watcher = this.#probe.appendChild(document.createElement("span"));
      watcher.style.color = `var(${property}, #01020304)`;
    }
    this.#probe.className = "color-probe";
    this.#probe.addEventListener("transitionrun", () => this.#updatePalette());
    root.append(this.#probe);
    // An element that was not rendered has had no transitions.
    new ResizeObserver(() => this.#updatePalette()).observe(this.#probe);
  }

  /** If `isRetained`, the custom properties keep their current values at any position in the page. */
  retainProperties(isRetained: boolean): void {
    this.#inheritedStyle.cssText = "";
    if (!isRetained) return;
    const style = getComputedStyle(this.#element);
    for (const name of [...colorProperties, "--anyswipe-max-height"])
      this.#inheritedStyle.setProperty(name, style.getPropertyValue(name));
  }

  #updatePalette(): void {
    const style = getComputedStyle(this.#element);
    const values = colorProperties.map((property) => style.getPropertyValue(property));
    const names = colorNames.filter((_, index) => values[index]);
    // The default text color identifies the color scheme.
    const cacheKey =
      names.length > 0 ? [values, this.#parseColor("var(--default-text)")].join() : "";
    if (cacheKey === this.#cacheKey) return;
    this.#cacheKey = cacheKey;
    this.#paletteStyle.cssText = "";
    if (names.length === 0) return;
    const readColors = (prefix: string, names: readonly string[]) =>
      Object.fromEntries(names.map((name) => [name, this.#parseColor(`var(${prefix}${name})`)]));
    const defaults = readColors("--default-", defaultColorNames) as DefaultColors;
    if (!defaults.text) return; // the element is disconnected
    const palette = resolvePalette(
      readColors("--anyswipe-", names),
      defaults,
      this.#findBackdrop(),
    );
    this.#paletteStyle.cssText = Object.entries(palette)
      .map(([name, [red, green, blue, alpha]]) => {
        const color = `rgb(${255 * red} ${255 * green} ${255 * blue} / ${alpha})`;
        const property = verbatimProperties[name];
        return `--${name}: ${property ? `var(${property}, ${color})` : color}`;
      })
      .join(";");
  }

  /** The color behind the element, which a translucent background shows. */
  #findBackdrop(): Color {
    const ancestors = [...walkAncestors(this.#element)].slice(1);
    return ancestors.reduceRight((backdrop, ancestor) => {
      const { backgroundColor } = getComputedStyle(ancestor);
      const color = backgroundColor !== "rgba(0, 0, 0, 0)" && this.#parseColor(backgroundColor);
      return color ? compositeColor(color, backdrop) : backdrop;
    }, this.#parseColor("Canvas") as Color);
  }

  /** Returns undefined if `value` is not a color. */
  #parseColor(value: string): Color | undefined {
    // Whatever the syntax of `value`, a mixture is serialized as `color(srgb r g b / a)`.
    this.#probe.style.backgroundColor = `color-mix(in srgb, ${value}, ${value})`;
    const { backgroundColor } = getComputedStyle(this.#probe);
    const channels = /^color\(srgb (.*)\)$/.exec(backgroundColor)?.[1]?.split(/[ /]+/);
    if (!channels) return undefined;
    const [red = 0, green = 0, blue = 0, alpha = 1] = channels.map((channel) =>
      Math.min(1, Math.max(0, Number(channel) || 0)),
    );
    return [red, green, blue, alpha];
  }
}
