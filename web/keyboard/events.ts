import type { Layout, Point } from "../../wasm/decoder/index.ts";
import type { InputSourceDetail } from "./input-sources.ts";

/** The `detail` of a "swipe" event. */
export interface SwipeDetail {
  points: readonly Point[];
  /** The layout that was displayed when the swipe started. */
  layout: Layout;
}

/** The `detail` of an "editstart" event. "tap" is any input that is none of the others. */
export interface EditDetail {
  type: "swipe" | "tap" | "suggestion" | "delete";
}

/** The `detail` of a "functionkey" event. */
export interface FunctionKeyDetail {
  action: string;
  /** The text field that the keyboard types into. */
  field: HTMLElement | undefined;
}

/** The events that the element adds to those of `HTMLElement`, by type. */
export interface KeyboardEvents {
  beforeinputsourcechange: CustomEvent<InputSourceDetail>;
  editstart: CustomEvent<EditDetail>;
  editend: Event;
  functionkey: CustomEvent<FunctionKeyDetail>;
  inputsourcechange: CustomEvent<InputSourceDetail>;
  layoutchange: Event;
  profilechange: Event;
  recentemojichange: Event;
  swipe: CustomEvent<SwipeDetail>;
}

export interface SwipeKeyboardEventMap extends HTMLElementEventMap, KeyboardEvents {}

/** An `HTMLElement` whose listeners get the event types of `SwipeKeyboardEventMap`. */
export interface KeyboardEventTarget extends HTMLElement {
  addEventListener<Type extends keyof SwipeKeyboardEventMap>(
    type: Type,
    listener: (this: this, event: SwipeKeyboardEventMap[Type]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...args: Parameters<HTMLElement["addEventListener"]>): void;
  removeEventListener<Type extends keyof SwipeKeyboardEventMap>(
    type: Type,
    listener: (this: this, event: SwipeKeyboardEventMap[Type]) => unknown,
    options?: boolean | EventListenerOptions,
  ): void;
  removeEventListener(...args: Parameters<HTMLElement["removeEventListener"]>): void;
}
