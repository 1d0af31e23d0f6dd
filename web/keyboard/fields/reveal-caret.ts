// A browser scrolls a field to its caret only when the user moves it, and not when a script does.

const marginPx = 12;

/** The properties that determine where a text control lays out each character. */
const layoutProperties =
  /^(font|letter-spacing|word-|line-height|text-(align|indent|transform)|padding|tab-size|direction|unicode-bidi|white-space|text-wrap|overflow-wrap)/;

/** Scrolls `control` by the least distance that makes `rect`, in client coordinates, visible. */
export function scrollToRect(control: HTMLElement, rect: DOMRect): void {
  const box = control.getBoundingClientRect();
  const [left, top] = [box.left + control.clientLeft, box.top + control.clientTop];
  const getOverflow = (start: number, end: number, size: number) =>
    Math.min(0, start - marginPx) || Math.max(0, end + marginPx - size);
  control.scrollBy(
    getOverflow(rect.left - left, rect.right - left, control.clientWidth),
    getOverflow(rect.top - top, rect.bottom - top, control.clientHeight),
  );
}

/** A text control has no API for the position of `offset`, so a hidden copy is measured. */
export function scrollToOffset(
  control: HTMLInputElement | HTMLTextAreaElement,
  offset: number,
): void {
  const { clientWidth, clientHeight, scrollWidth, scrollHeight, type, value } = control;
  if (scrollWidth <= clientWidth && scrollHeight <= clientHeight) return;
  const [copy, marker] = [document.createElement("div"), document.createElement("span")];
  const style = getComputedStyle(control);
  for (const name of style) {
    if (layoutProperties.test(name)) copy.style.setProperty(name, style.getPropertyValue(name));
  }
  const box = control.getBoundingClientRect();
  Object.assign(copy.style, {
    position: "fixed",
    visibility: "hidden",
    boxSizing: "border-box",
    width: `${clientWidth}px`,
    left: `${box.left + control.clientLeft - control.scrollLeft}px`,
    top: `${box.top + control.clientTop - control.scrollTop}px`,
    ...(type !== "textarea" && { whiteSpace: "pre" }),
  });
  const text = type === "password" ? "•".repeat(value.length) : value;
  marker.append("\u2060"); // has the height of a line, and neither a width nor a line break
  copy.append(text.slice(0, offset), marker, text.slice(offset));
  document.documentElement.append(copy);
  const rect = marker.getBoundingClientRect();
  copy.remove();
  scrollToRect(control, rect);
}
