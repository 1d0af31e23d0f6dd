import type { Layout, LayoutJson } from "anyswipe";
import type { SwipeKeyboard } from "anyswipe/keyboard";
import type { Tools } from "anyswipe/tools";
import type { Pin } from "../common/storage/studio-drafts.ts";
import type { EditSession } from "./edit-session.ts";
import type { LetterKey } from "./pins.ts";

/** The studio's interface for its panels. Fires "change" (layout or language) and "pins". */
export interface StudioContext extends EventTarget {
  readonly tools: Tools;
  /** The keyboard on which the user tries the layout. */
  readonly keyboard: SwipeKeyboard;
  /** The keyboard's target text area. */
  readonly textArea: HTMLTextAreaElement;
  /** The open layout, which is always valid. */
  readonly layout: Layout;
  /** The open layout with the selected language, for links and exports. */
  readonly portableLayout: Layout;
  /** A user layout's id, which edits do not change, or a built-in layout's name. */
  readonly layoutId: string;
  /** Identifies the open layout, also across the edit that copies a built-in one. */
  readonly session: EditSession;
  readonly language: string;
  /**
   * Indices into `layout.keys`. The editor draws pins, and has a Pin toggle on the selected key.
   */
  readonly pinnedIndices: ReadonlySet<number>;
  setPinnedIndices(indices: Iterable<number>): void;
  /** Lists the built-in and user layouts. */
  listLayouts(): { id: string; title: string; layout: LayoutJson }[];
  /**
   * Sets the keys of the layout of `session` as an undoable edit. Reopens it in `language` if
   * needed.
   */
  replaceKeys(session: EditSession, keys: LetterKey[], language: string): Promise<void>;
  /** Saves `layout` under a new title, and opens it. */
  openCopy(layout: Layout, pins: readonly Pin[]): Promise<void>;
}
