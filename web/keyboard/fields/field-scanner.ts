import { overrideField } from "./field-override.ts";
import { findActiveElement, findClosest } from "./flat-tree.ts";
import { originalInputModeAttribute } from "./input-traits.ts";
import { isTextControl } from "./text-control.ts";

/** The attributes that affect the keys that are shown for a field. */
const keyAttributes = [originalInputModeAttribute, "enterkeyhint", "readonly", "disabled"];
const observerOptions = {
  subtree: true,
  childList: true,
  attributeFilter: ["type", "contenteditable", "data-anyswipe", "for", "id", ...keyAttributes],
};

/** Finds and overrides the page's text fields, for a keyboard that follows the focus. */
export class FieldScanner {
  readonly #keyboard: HTMLElement;
  readonly #onChange: () => void;
  /** The function that releases the override of each served control. */
  readonly #releases = new Map<Element, () => void>();
  readonly #observer = new MutationObserver((records) => this.#handleMutations(records));
  readonly #observedRoots = new WeakSet<Node>();
  readonly #undefinedTagNames = new Set<string>();
  readonly #listenerController = new AbortController();
  #lastControl: HTMLElement | undefined;

  /** `onChange` is called when the result of `findControl`, or its selection, may have changed. */
  constructor(keyboard: HTMLElement, onChange: () => void) {
    this.#keyboard = keyboard;
    this.#onChange = onChange;
    this.#scanPage();
  }

  /** Returns the focused text field or, while no text field has the focus, the last one. */
  findControl(): HTMLElement | undefined {
    const active = findActiveElement(this.#keyboard);
    if (
      active !== this.#lastControl &&
      isTextControl(active) &&
      !findClosest(active, "swipe-keyboard")
    ) {
      this.#updateOverride(active);
      this.#lastControl = active;
    }
    const control = this.#lastControl;
    const isEditable = control?.isConnected && !control.matches("[readonly], :disabled");
    return isEditable && this.#releases.has(control) ? control : undefined;
  }

  /** Stops observing the page, and restores every field. */
  dispose(): void {
    this.#listenerController.abort();
    this.#observer.disconnect();
    for (const release of this.#releases.values()) release();
    this.#releases.clear();
  }

  #scanPage(): void {
    if (this.#listenerController.signal.aborted) return;
    // The keyboard's own root may be a closed one.
    for (const root of new Set([document, this.#keyboard.getRootNode() as ShadowRoot]))
      this.#scanRoot(root);
  }

  #scanRoot(root: Document | ShadowRoot): void {
    if (!this.#observedRoots.has(root)) {
      this.#observedRoots.add(root);
      this.#observer.observe(root, observerOptions);
      // On each root, since a focus change within a shadow root is not reported outside it.
      const options = { signal: this.#listenerController.signal, capture: true };
      for (const type of ["pointerdown", "focus"])
        root.addEventListener(type, this.#scanEventPath, options);
      for (const type of ["focusin", "selectionchange"])
        root.addEventListener(type, this.#onChange, options);
    }
    for (const element of root.querySelectorAll("*")) this.#scanElement(element);
  }

  #scanElement(element: Element): void {
    const { localName, shadowRoot } = element;
    if (localName === "swipe-keyboard") return;
    if (isTextControl(element) || this.#releases.has(element)) this.#updateOverride(element);
    else if (shadowRoot) this.#scanRoot(shadowRoot);
    else if (localName.includes("-") && !element.matches(":defined")) this.#awaitUpgrade(localName);
  }

  /** An upgrade may attach a shadow root, which no observer reports. */
  #awaitUpgrade(tagName: string): void {
    if (this.#undefinedTagNames.has(tagName)) return;
    this.#undefinedTagNames.add(tagName);
    // The promise may never settle, and must not retain a removed keyboard.
    const scannerRef = new WeakRef(this);
    customElements.whenDefined(tagName).then(() => {
      const scanner = scannerRef.deref();
      if (scanner) scanner.#scanPage();
    });
  }

  /** Finds a field that is touched or focused before the observer has reported it. */
  readonly #scanEventPath = (event: Event): void => {
    const path = event.composedPath();
    if (path.includes(this.#keyboard)) return;
    for (const target of path) {
      if (isTextControl(target)) this.#updateOverride(target);
      else if (target instanceof ShadowRoot && !this.#observedRoots.has(target))
        this.#scanRoot(target);
    }
    // Recorded now, since the focus may move on to a key before the next render.
    if (event.type === "focus") this.findControl();
  };

  #handleMutations(records: readonly MutationRecord[]): void {
    const elements = new Set<Element>();
    for (const { type, target, addedNodes, removedNodes } of records) {
      for (const node of type === "attributes" ? [target] : [...addedNodes, ...removedNodes])
        if (node instanceof Element) elements.add(node);
    }
    if (elements.size === 0) return;
    for (const control of this.#releases.keys())
      if (!control.isConnected) this.#updateOverride(control);
    for (const element of elements) {
      // Another keyboard may have taken or released a field anywhere in the page.
      if (element.matches("swipe-keyboard, :has(swipe-keyboard)")) this.#scanPage();
      else if (element.isConnected)
        for (const each of [element, ...element.querySelectorAll("*")]) this.#scanElement(each);
    }
    const control = this.#lastControl;
    if (!control) return;
    if (!this.#releases.has(control)) this.#lastControl = undefined;
    if (!this.#lastControl || elements.has(control)) this.#onChange();
  }

  #updateOverride(element: Element): void {
    const release = this.#releases.get(element);
    if (isTextControl(element) && isServed(element)) {
      if (!release) this.#releases.set(element, overrideField(element));
    } else {
      this.#releases.delete(element);
      release?.();
    }
  }
}

/** False for a field that has opted out, or that the `for` attribute of a keyboard names. */
function isServed(control: HTMLElement): boolean {
  if (!control.isConnected) return false;
  const root = control.getRootNode() as Document | ShadowRoot;
  const hasOwnKeyboard =
    control.id !== "" && root.querySelector(`swipe-keyboard[for="${CSS.escape(control.id)}"]`);
  return !hasOwnKeyboard && !findClosest(control, '[data-anyswipe="off"]');
}
