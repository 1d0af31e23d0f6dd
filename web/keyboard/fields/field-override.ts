import { preventFocusZoom, restoreFontSize } from "./focus-zoom.ts";
import { detectMaskedField, originalInputModeAttribute } from "./input-traits.ts";

/** Each overridden control's observer, and the number of unreleased `overrideField` calls. */
const overrides = new WeakMap<
  HTMLElement,
  { observer: MutationObserver; referenceCount: number }
>();

/**
 * Suppresses the system keyboard and the zoom on focus, for `control`. Returns a function that
 * restores its attributes, unless another caller still needs the override.
 */
export function overrideField(control: HTMLElement): () => void {
  const override = overrides.get(control) ?? { observer: observeField(control), referenceCount: 0 };
  overrides.set(control, override);
  override.referenceCount++;
  return () => {
    if (--override.referenceCount > 0) return;
    overrides.delete(control);
    if (override.observer.takeRecords().length > 0) suppressSystemKeyboard(control);
    override.observer.disconnect();
    control.removeEventListener("focus", handleFocus);
    restoreFontSize(control);
    const inputMode = control.getAttribute(originalInputModeAttribute);
    control.removeAttribute(originalInputModeAttribute);
    if (inputMode) control.setAttribute("inputmode", inputMode);
    else control.removeAttribute("inputmode");
  };
}

/** Applies the override now, and again whenever the page replaces `inputmode`. */
function observeField(control: HTMLElement): MutationObserver {
  suppressSystemKeyboard(control);
  preventFocusZoom(control);
  detectMaskedField(control);
  control.addEventListener("focus", handleFocus);
  const observer = new MutationObserver(() => {
    suppressSystemKeyboard(control);
    observer.takeRecords();
  });
  observer.observe(control, { attributeFilter: ["inputmode"] });
  return observer;
}

/** The page's styles may have masked the field since it was overridden. */
function handleFocus({ currentTarget }: Event): void {
  detectMaskedField(currentTarget as HTMLElement);
}

function suppressSystemKeyboard(control: HTMLElement): void {
  const inputMode = control.getAttribute("inputmode") ?? "";
  // A clone of an overridden control has both attributes already.
  if (inputMode === "none" && control.hasAttribute(originalInputModeAttribute)) return;
  control.setAttribute(originalInputModeAttribute, inputMode);
  control.setAttribute("inputmode", "none");
}
