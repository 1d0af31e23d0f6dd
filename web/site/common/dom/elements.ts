/** Returns the element with `id`. Throws if it is missing or is not an instance of `type`. */
export function requireElement<T extends HTMLElement>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`no ${type.name} with id "${id}"`);
  return element;
}

/** Shows `message` in the page's error line, below the controls. "" clears it. */
export function showError(message: string): void {
  requireElement("page-problem", HTMLElement).textContent = message;
}
