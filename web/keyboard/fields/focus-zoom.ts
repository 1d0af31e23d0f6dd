import { isAndroid } from "../../shared/board/platform.ts";

/** iOS scales the page by 16 / font size when a field gets the focus, which hides the outer keys. */
const minFontSizePx = 16;

/** The page's own inline `font-size` of each control whose font has been enlarged. */
const originalFontSizes = new WeakMap<HTMLElement, { value: string; priority: string }>();

/** Enlarges a font below `minFontSizePx`. An iPad identifies as a Mac, so touch is the criterion. */
export function preventFocusZoom(control: HTMLElement): void {
  if (originalFontSizes.has(control) || isAndroid()) return;
  if (!matchMedia("(any-pointer: coarse)").matches) return;
  if (!(Number.parseFloat(getComputedStyle(control).fontSize) < minFontSizePx)) return;
  const { style } = control;
  originalFontSizes.set(control, {
    value: style.getPropertyValue("font-size"),
    priority: style.getPropertyPriority("font-size"),
  });
  style.setProperty("font-size", `${minFontSizePx}px`, "important");
}

/** Undoes `preventFocusZoom`, unless the page has set an inline font size since. */
export function restoreFontSize(control: HTMLElement): void {
  const original = originalFontSizes.get(control);
  originalFontSizes.delete(control);
  if (original && control.style.fontSize === `${minFontSizePx}px`) {
    control.style.setProperty("font-size", original.value, original.priority);
    if (control.getAttribute("style") === "") control.removeAttribute("style");
  }
}
