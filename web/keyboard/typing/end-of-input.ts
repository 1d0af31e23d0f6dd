/**
 * Calls `listener` when the user stops typing to do something else, such as pressing Send or Copy.
 * It runs in the capture phase, before the page's own handlers can clear the text field.
 */
export function watchEndOfInput(
  keyboard: HTMLElement,
  getControl: () => HTMLElement | undefined,
  listener: () => void,
  signal: AbortSignal,
): void {
  const options = { signal, capture: true };
  // Listens on the root node, since a closed shadow root hides the event's path from the document.
  const root = keyboard.getRootNode();
  const isOnControl = (event: Event) => event.composedPath().some((node) => node === getControl());
  const isOutsideEvent = (event: Event) =>
    !isOnControl(event) && !event.composedPath().includes(keyboard);
  const conditions: Record<string, (event: Event) => boolean> = {
    pointerdown: isOutsideEvent,
    click: isOutsideEvent,
    focusout: (event) => isOnControl(event) && (event as FocusEvent).relatedTarget !== keyboard,
    keydown: (event) => isOnControl(event) && (event as KeyboardEvent).key === "Enter",
    copy: () => true,
    cut: () => true,
    submit: () => true,
  };
  for (const [type, isEndOfInput] of Object.entries(conditions)) {
    root.addEventListener(type, (event) => isEndOfInput(event) && listener(), options);
  }
  document.addEventListener("visibilitychange", listener, options);
  addEventListener("pagehide", listener, options);
}
