import { SwipeKeyboard } from "./swipe-keyboard.ts";

// There is no registry in server-side rendering, and a page may load two copies of the package.
if (typeof customElements !== "undefined" && !customElements.get("swipe-keyboard")) {
  customElements.define("swipe-keyboard", SwipeKeyboard);
}

declare global {
  interface HTMLElementTagNameMap {
    "swipe-keyboard": SwipeKeyboard;
  }
}

export type {
  EditDetail,
  FunctionKeyDetail,
  SwipeDetail,
  SwipeKeyboardEventMap,
} from "./events.ts";
export type { InputSource, InputSourceDetail } from "./input-sources.ts";
export type { SwipeKeyboardProps } from "./jsx.ts";
export type { CustomKey } from "./panel/custom-keys.ts";
export type { KeyboardLabels } from "./swipe-keyboard.ts";
export { SwipeKeyboard };
