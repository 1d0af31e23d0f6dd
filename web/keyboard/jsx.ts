// The element's JSX type for React 19. It has no effect in a project without React's types.

// biome-ignore lint/suspicious/noTsIgnore: the error occurs only in a project without React
/** @ts-ignore */
import type { CSSProperties, HTMLAttributes, RefAttributes } from "react";
import type { KeyboardLabels } from "../shared/labels.ts";
import type { KeyboardEvents } from "./events.ts";
import type { InputSource } from "./input-sources.ts";
import type { CustomKey } from "./panel/custom-keys.ts";
import type { SwipeKeyboard } from "./swipe-keyboard.ts";

/** React passes a custom element's `ontype` prop to `addEventListener("type", …)`. */
type EventProps = {
  [Type in keyof KeyboardEvents as `on${Type}`]?: (event: KeyboardEvents[Type]) => void;
};

/** The attributes, settable properties and event listeners of `<swipe-keyboard>`. */
export interface SwipeKeyboardProps extends EventProps {
  for?: string;
  dock?: boolean;
  layout?: string;
  language?: string;
  lexicon?: string;
  model?: string;
  learn?: boolean;
  swearing?: boolean;
  size?: number | string;
  position?: "left" | "center" | "right";
  profile?: string | null;
  extraWords?: readonly string[];
  labels?: KeyboardLabels;
  inputSources?: readonly InputSource[];
  recentEmoji?: readonly string[];
  customKeys?: readonly CustomKey[];
}

interface ReactElements {
  "swipe-keyboard": SwipeKeyboardProps &
    Omit<HTMLAttributes<SwipeKeyboard>, "style"> &
    RefAttributes<SwipeKeyboard> & {
      style?: CSSProperties | (CSSProperties & Record<`--${string}`, string>);
    };
}

declare module "react" {
  namespace JSX {
    // Inherited, so that a project's own declaration of the element overrides it without an error.
    interface IntrinsicElements extends ReactElements {}
  }
}
