import { findActiveElement, findClosest, walkAncestors } from "../fields/flat-tree.ts";
import { DialogPortal } from "./dialog-portal.ts";
import { FieldRevealer } from "./field-revealer.ts";

const modalSelector = "dialog:modal, [aria-modal=true]";
const overlaySelector = `${modalSelector}, [role=dialog], [role=alertdialog], :popover-open`;

export interface DockHost {
  /** Returns the current text field, which may not have the focus. */
  getControl(): HTMLElement | undefined;
  followsFocus(): boolean;
  /** Called at the original position, before the element moves into a dialog or stays there. */
  onMove(isInDialog: boolean): void;
  onToggle(): void;
}

/** Shows the keyboard at the bottom of the viewport while its text field has the focus. */
export class Dock {
  readonly #element: HTMLElement;
  readonly #host: DockHost;
  readonly #portal: DialogPortal;
  readonly #revealer = new FieldRevealer();
  /** Also reports the removal of the field, which fires no `focusout` in some browsers. */
  readonly #resizeObserver = new ResizeObserver(() => this.#scheduleUpdate());
  /** The field that the dock is open for. */
  #control: HTMLElement | undefined;
  #keyboardTop = 0;
  #mayNeedReveal = false;
  #isMouseDown = false;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(element: HTMLElement, host: DockHost) {
    this.#element = element;
    this.#host = host;
    this.#portal = new DialogPortal(element);
  }

  get isOpen(): boolean {
    return this.#control !== undefined;
  }

  /** Listens to the page until `signal` is aborted. */
  connect(signal: AbortSignal): void {
    const listen = (types: string[], listener: (event: Event) => void) => {
      for (const type of types) addEventListener(type, listener, { signal, capture: true });
    };
    listen(["mousedown"], () => {
      this.#isMouseDown = true;
    });
    // A `select` that opens its list gets no `mouseup`.
    listen(["mouseup", "dragend", "keydown", "change", "contextmenu"], () => {
      this.#isMouseDown = false;
      this.update();
    });
    listen(["focusout", "close", "resize", "input"], () => this.isOpen && this.#scheduleUpdate());
    signal.addEventListener("abort", () => {
      clearTimeout(this.#timer);
      this.#timer = undefined;
      this.#isMouseDown = false;
      this.#setControl(undefined);
    });
  }

  /** Returns whether the element is still in use, because it has only moved to or from a dialog. */
  handleDisconnection(): boolean {
    const isInUse = this.#portal.handleDisconnection();
    if (isInUse) this.#scheduleUpdate();
    return isInUse;
  }

  /** Opens or closes the dock, if the focus or the attributes require that. */
  update(): void {
    if (this.isOpen || this.#findDockedControl()) this.#scheduleUpdate(false);
  }

  /** Closes the dock by removing the focus, as the system keyboard does. */
  hide(): void {
    const active = findActiveElement(this.#element);
    if (active instanceof HTMLElement) active.blur();
    this.update();
  }

  /**
   * Waits for the end of a press, since moving the page between `mousedown` and `mouseup` would
   * cancel the click. A tap fires those events too.
   */
  #scheduleUpdate(mayNeedReveal = true): void {
    this.#mayNeedReveal ||= mayNeedReveal;
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      if (!this.#isMouseDown) this.#applyUpdate();
    });
  }

  #applyUpdate(): void {
    const control = this.#findDockedControl();
    const isNewControl = control !== this.#control;
    this.#setControl(control);
    if (!control || !(isNewControl || this.#mayNeedReveal)) return;
    this.#mayNeedReveal = false;
    const keyboard = this.#element.getBoundingClientRect();
    const hasMoved = keyboard.top !== this.#keyboardTop;
    this.#keyboardTop = keyboard.top;
    if (isNewControl || hasMoved || this.#revealer.isHidden(control, keyboard.top))
      this.#revealer.reveal(control, keyboard);
  }

  #findDockedControl(): HTMLElement | undefined {
    const element = this.#element;
    const hasDock = element.hasAttribute("dock");
    if (!hasDock && !this.#host.followsFocus()) return undefined;
    const control = this.#host.getControl();
    if (!control || element.hidden || !this.#portal.origin.isConnected) return undefined;
    const hasFocus = findActiveElement(control) === control || element.shadowRoot?.activeElement;
    // Without `dock`, a modal dialog would otherwise leave its fields with no keyboard at all.
    return hasFocus && (hasDock || this.#findDialog(control, modalSelector)) ? control : undefined;
  }

  /** Returns the dialog of `control`, unless it also contains the keyboard's original position. */
  #findDialog(control: HTMLElement, selector: string): Element | undefined {
    const dialog = findClosest(control, selector);
    return dialog && ![...walkAncestors(this.#portal.origin)].includes(dialog) ? dialog : undefined;
  }

  #setControl(control: HTMLElement | undefined): void {
    const element = this.#element;
    const previous = this.#control;
    this.#control = control;
    const dialog = control && this.#findDialog(control, overlaySelector);
    if (dialog !== this.#portal.dialog || control !== previous) this.#moveElement(dialog);
    // A popover is in the top layer, so no ancestor can clip, transform or cover it.
    if (control && !element.matches(":popover-open")) {
      element.popover = "manual";
      element.showPopover();
    }
    if (control === previous) return;
    element.toggleAttribute("data-docked", control !== undefined);
    this.#resizeObserver.disconnect();
    if (control) {
      for (const each of [element, control]) this.#resizeObserver.observe(each);
    } else {
      element.popover = null;
      this.#revealer.reset();
    }
    if (!control || !previous) this.#host.onToggle();
  }

  #moveElement(dialog: Element | undefined): void {
    if (dialog && dialog === this.#portal.dialog) return;
    this.#portal.moveBack();
    this.#host.onMove(dialog !== undefined);
    if (dialog) this.#portal.moveInto(dialog);
  }
}
