// Traversal of the rendered tree, which passes through slots and open shadow roots.

/** Yields `element`, and then its ancestors. */
export function* walkAncestors(element: Element): Generator<Element> {
  let current: Element | null | undefined = element;
  while (current) {
    yield current;
    current =
      current.assignedSlot ??
      current.parentElement ??
      (current.parentNode instanceof ShadowRoot ? current.parentNode.host : null);
  }
}

/** Like `Element.closest`. */
export function findClosest(element: Element, selector: string): Element | undefined {
  for (const ancestor of walkAncestors(element)) if (ancestor.matches(selector)) return ancestor;
  return undefined;
}

/** Yields the descendants of `parent` in rendering order. */
export function* walkDescendants(parent: Element): Generator<Element> {
  const assigned = parent instanceof HTMLSlotElement ? parent.assignedElements() : [];
  for (const child of assigned.length > 0 ? assigned : (parent.shadowRoot ?? parent).children) {
    yield child;
    yield* walkDescendants(child);
  }
}

/** Returns the innermost focused element. `node` may be in a closed shadow root. */
export function findActiveElement(node: Node): Element | null {
  let active = (node.getRootNode() as Partial<Document>).activeElement ?? document.activeElement;
  while (active?.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
  return active;
}
