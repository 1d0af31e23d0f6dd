const guardedMethods = ["insertBefore", "removeChild", "replaceChild"] as const;

/**
 * Moves the keyboard into a dialog and back. Everything outside a modal `dialog` is inert, even in
 * the top layer, and most scripted dialogs close at a press outside them.
 */
export class DialogPortal {
  readonly #element: HTMLElement;
  /** Marks the element's original position. */
  readonly #placeholder = new Comment();
  #move: { originalParent: ParentNode; dialog: Element } | undefined;
  #isMoving = false;

  constructor(element: HTMLElement) {
    this.#element = element;
  }

  /** The dialog that the element has been moved into. */
  get dialog(): Element | undefined {
    return this.#move?.dialog;
  }

  /** The node at the element's original position. */
  get origin(): Element {
    const parent = this.#move?.originalParent;
    if (!parent) return this.#element;
    return parent instanceof ShadowRoot ? parent.host : (parent as Element);
  }

  moveInto(dialog: Element): void {
    const originalParent = this.#element.parentNode;
    if (!originalParent) return;
    this.#move = { originalParent, dialog };
    // React passes the element to these methods of the parent that it knows, which would throw.
    for (const name of guardedMethods) {
      const value = (...nodes: unknown[]) => {
        if (nodes.includes(this.#element)) this.moveBack();
        return Reflect.apply(Node.prototype[name], originalParent, nodes);
      };
      Object.defineProperty(originalParent, name, { value, configurable: true, writable: true });
    }
    this.#element.before(this.#placeholder);
    this.#runMove(() => dialog.append(this.#element));
  }

  /** If the page has removed or moved the element meanwhile, it is left where it is. */
  moveBack(): void {
    if (!this.#move) return;
    const { originalParent, dialog } = this.#move;
    this.#move = undefined;
    for (const name of guardedMethods) Reflect.deleteProperty(originalParent, name);
    if (this.#element.parentNode === dialog) {
      const placeholder = this.#placeholder;
      this.#runMove(() =>
        placeholder.parentNode ? placeholder.before(this.#element) : this.#element.remove(),
      );
    }
    this.#placeholder.remove();
  }

  /** Returns whether the disconnection was only a move, or the removal of the dialog. */
  handleDisconnection(): boolean {
    const isInDialog = this.#element.parentNode === this.dialog;
    if (this.#isMoving) return this.#element.isConnected;
    this.moveBack();
    return isInDialog && this.#element.isConnected;
  }

  #runMove(move: () => void): void {
    this.#isMoving = true;
    try {
      move();
    } finally {
      this.#isMoving = false;
    }
  }
}
