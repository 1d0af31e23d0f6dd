import { createField } from "./fields/create-field.ts";
import { FieldScanner } from "./fields/field-scanner.ts";
import { findActiveElement } from "./fields/flat-tree.ts";
import { detectMaskedField } from "./fields/input-traits.ts";
import { Composer } from "./typing/composer.ts";
import { watchEndOfInput } from "./typing/end-of-input.ts";
import { Learner, type ProfileWriter } from "./typing/learner.ts";

/** Shared by consecutive queued inputs. `composer` is set when the user may be leaving their field. */
interface InputTarget {
  composer?: Composer;
}

/** Binds the element to its current text field, and reports the page's changes to that field. */
export class FieldBinding {
  readonly #element: HTMLElement;
  readonly #profile: ProfileWriter;
  readonly #onChange: () => void;
  #composer: Composer | undefined;
  /** The root that the element was connected in. A dock may move it into a dialog elsewhere. */
  #root: Document | ShadowRoot | undefined;
  #scanner: FieldScanner | undefined;
  #inputTarget: InputTarget = {};
  /** The input that is being applied, or else the last one. */
  #runningInput: { target: InputTarget; composer: Composer | undefined } | undefined;

  /** `onChange` is called when the field, its text or its selection may have changed. */
  constructor(element: HTMLElement, profile: ProfileWriter, onChange: () => void) {
    this.#element = element;
    this.#profile = profile;
    this.#onChange = onChange;
  }

  /** The result of the last `findComposer`. */
  get composer(): Composer | undefined {
    return this.#composer;
  }

  /** The composer that the running input edits. It differs from `composer` if the user has left. */
  get editedComposer(): Composer | undefined {
    return this.#runningInput?.composer;
  }

  get followsFocus(): boolean {
    return !this.#element.hasAttribute("for");
  }

  /** Listens to the page until `signal` is aborted. */
  connect(signal: AbortSignal): void {
    const options = { signal, capture: true };
    this.#root = this.#element.getRootNode() as Document | ShadowRoot;
    watchEndOfInput(
      this.#element,
      () => this.#composer?.field.control,
      () => this.#composer?.commitText(),
      signal,
    );
    // Rendering also attaches to a field added later, before a touch opens the system keyboard.
    for (const type of ["selectionchange", "input", "pointerdown", "focusin"]) {
      document.addEventListener(type, this.#queueChange, options);
    }
    const handleInput = ({ inputType }: InputEvent) => {
      // The browser sets the selection after the event.
      if (inputType === "historyUndo")
        setTimeout(() => this.#composer?.reviser.handleBrowserUndo());
    };
    document.addEventListener("input", handleInput, options);
    for (const type of ["pointerdown", "keydown"])
      this.#root.addEventListener(type, (event) => this.#pinInputTarget(event), options);
    // Keeps the focus, and so the caret, in the text field.
    this.#element.addEventListener("mousedown", (event) => event.preventDefault(), options);
    signal.addEventListener("abort", () => {
      this.#root = undefined;
      this.findComposer();
    });
  }

  /** Called on each use, since the text field may be added or replaced after the keyboard. */
  findComposer(): Composer | undefined {
    const control = this.#findControl();
    if (this.#composer?.field.control === control) return this.#composer;
    this.#composer?.learner.flush();
    this.#composer?.field.release();
    const field = createField(control);
    this.#composer = field && new Composer(field, new Learner(field, this.#profile));
    return this.#composer;
  }

  /**
   * Returns a function that finds the composer for an input that is queued now. The input follows
   * the focus if the enter key or a script moves it, but not if the user does.
   */
  captureComposer(): () => Composer | undefined {
    const { composer: pinnedComposer } = this.#inputTarget;
    if (pinnedComposer && pinnedComposer !== this.findComposer()) this.#inputTarget = {};
    else this.#inputTarget.composer = undefined; // the user has not left the field
    const target = this.#inputTarget;
    return () => {
      const composer = target.composer ?? this.findComposer();
      if (composer) detectMaskedField(composer.field.control);
      this.#runningInput = { target, composer };
      return composer;
    };
  }

  /**
   * Runs `action` for the running input. If that is pinned to a field, the inputs that were queued
   * with it are pinned to the field that `action` focuses.
   */
  runEnterAction(action: () => void): void {
    const target = this.#runningInput?.target;
    const pinnedComposer = target?.composer;
    if (!target || !pinnedComposer) {
      action();
      return;
    }
    const userComposer = this.findComposer();
    const userControl = userComposer?.field.control ?? findActiveElement(this.#element);
    pinnedComposer.field.control.focus({ preventScroll: true });
    action();
    target.composer = this.findComposer();
    if (userComposer === pinnedComposer || !(userControl instanceof HTMLElement)) return;
    userControl.focus();
    this.findComposer(); // releases the pinned field, so that its edits restore the focus
  }

  #pinInputTarget(event: Event): void {
    const mayMoveFocus = !(event instanceof KeyboardEvent) || event.key === "Tab";
    if (!mayMoveFocus || !this.followsFocus || event.composedPath().includes(this.#element)) return;
    this.#inputTarget.composer ??= this.#composer;
  }

  #findControl(): HTMLElement | null {
    const element = this.#element;
    if (this.#root && this.followsFocus && !element.hidden) {
      this.#scanner ??= new FieldScanner(element, this.#queueChange);
      return this.#scanner.findControl() ?? null;
    }
    this.#scanner?.dispose();
    this.#scanner = undefined;
    return this.#root?.getElementById(element.getAttribute("for") ?? "") ?? null;
  }

  /** Defers to a microtask, since the event may come from an edit that is still in progress. */
  readonly #queueChange = (): void => {
    queueMicrotask(() => {
      this.#composer?.reviser.handleSelectionChange();
      this.#onChange();
    });
  };
}
