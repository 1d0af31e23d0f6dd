import type { LayoutJson } from "anyswipe";
import {
  stripDerivedFields,
  toCanonicalJson,
} from "../../../web/site/common/layouts/layout-file.ts";
import type { Session } from "../protocol.ts";
import { generateKey } from "../receipt.ts";
import type { PendingSwipe, Task } from "../storage/donation.ts";
import type { Stroke } from "./capture-keyboard.ts";

export type SessionConfig = Pick<
  Session,
  "consent" | "language" | "layout" | "answers" | "study"
> & {
  /** The donor's list that prompts come from. It is not uploaded. */
  wordList?: { id: string; savedAt?: number | undefined } | undefined;
};

/** Removes the free-text fields, which could identify the layout's author. */
function stripLayoutMetadata(layout: LayoutJson): LayoutJson {
  const { name, title, credit, ...rest } = stripDerivedFields(layout);
  return rest;
}

/** Whether a swipe was recorded with this language and layout, so that it can be redone. */
export function matchesConfig(
  { session }: PendingSwipe,
  { language, layout }: SessionConfig,
): boolean {
  return (
    session.language === language &&
    toCanonicalJson(session.layout) === toCanonicalJson(stripLayoutMetadata(layout))
  );
}

function classifyScreen(): Session["screen"] {
  if (!matchMedia("(pointer: coarse)").matches) return "desktop";
  return Math.min(screen.width, screen.height) < 600 ? "phone" : "tablet";
}

/** Falls back to the viewport's aspect ratio, because WebKit on Linux has no screen.orientation. */
export function getOrientation(): string {
  const type = innerWidth > innerHeight ? "landscape" : "portrait";
  return screen.orientation?.type ?? `${type}-primary`;
}

/**
 * Converts strokes to swipes, and starts a session when a session field or the orientation changes.
 */
export class Recorder {
  #current: { signature: string; session: Session } | undefined;

  getSession(config: SessionConfig, pointer: Session["pointer"], board: Session["board"]): Session {
    const { wordList, ...uploadedFields } = config;
    const sessionFields = {
      ...uploadedFields,
      layout: stripLayoutMetadata(config.layout),
      pointer,
      screen: classifyScreen(),
      board,
    };
    const signature = JSON.stringify([sessionFields, getOrientation()]);
    if (this.#current?.signature !== signature) {
      this.#current = { signature, session: { key: generateKey(), ...sessionFields } };
    }
    return this.#current.session;
  }

  recordSwipe({ points, pointer, board }: Stroke, task: Task, config: SessionConfig): PendingSwipe {
    const swipe = {
      key: generateKey(),
      prompt: task.isFromWordList
        ? { set: task.set, words: task.words }
        : { set: task.set, items: task.items },
      word_idx: task.index,
      // Uses the clock of the points, which falls behind Date.now() while a phone sleeps.
      timestamp: Math.ceil(points.at(-1)?.t ?? Date.now()),
      orientation: getOrientation(),
      data: points,
    };
    return { stage: "draft", task, session: this.getSession(config, pointer, board), swipe };
  }
}
