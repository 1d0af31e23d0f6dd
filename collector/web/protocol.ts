// The JSON types of the collector's HTTP API. docs/reference/collector-api.md explains each field.
import type { LayoutJson, Point } from "anyswipe";

export const protocolVersion = 1;

export interface Study {
  version: number;
  collects: boolean;
  consent: string;
  layouts: LayoutJson[] | null;
  prompts: { version: string; language: string; kind: "sentences" | "words" }[];
  quota: number | null;
  closed: boolean;
  /** Present only in a study of layouts. */
  design?: Design;
}

export interface Condition {
  name: string;
  /** An index into the study's `layouts`. */
  layout: number;
  language: string;
  board_width: number | null;
  board_height: number | null;
}

export interface Phrase {
  set: string;
  items: number[];
  text: string;
}

export interface Design {
  id: string;
  task: "donation" | "transcription";
  conditions: Condition[];
  phrases: Phrase[];
  /** Each order's schedule. A block lists indices into `phrases`, and block 0 is the practice. */
  orders: { condition: number; blocks: number[][] }[][];
}

export type TrialPosition = Record<"condition" | "block" | "trial", number>;

export type Figures = Record<
  "words_per_minute" | "corrected_error_rate" | "uncorrected_error_rate",
  number | null
>;

export interface Assignment {
  design: string;
  order: number;
  completed: (TrialPosition & Partial<Figures>)[];
}

export interface Consent {
  version: number;
  operator: string;
  contact: string;
  purpose: string;
  minimum_age: number;
  licence: string;
  retention_days: number | null;
  trial: boolean;
  /** If donors may use their own word lists, the version of the prompt set that stands for them. */
  donor_words?: string;
  /** Whether a participant's sessions are linked, as they are in a study of layouts. */
  linked?: boolean;
  design?: Pick<Design, "task">;
  texts: Record<string, string>;
}

export const questions = {
  hand: ["left", "right", "both"],
  finger: ["thumb", "index", "other", "stylus"],
  experience: ["never", "sometimes", "daily"],
  familiarity: ["new", "some", "usual"],
} as const;

export type Answers = Partial<Record<keyof typeof questions, string>>;

export interface Session {
  key: string;
  consent: string;
  language: string;
  layout: LayoutJson;
  pointer: "touch" | "pen" | "mouse";
  screen: "phone" | "tablet" | "desktop";
  board: { width: number; height: number; position: "full" | "left" | "centre" | "right" };
  answers: Answers;
  study?: { condition: number; order: number };
}

export interface Swipe {
  key: string;
  prompt: { set: string; items: number[] } | { set: string; words: string[] };
  word_idx: number;
  timestamp: number;
  orientation: string;
  data: Point[];
  /** The phrase's position, in a study of layouts. */
  block?: number;
  trial?: number;
}

/** One input of a transcription. `start` and `t` are when its finger touched and lifted. */
export interface TrialEvent {
  type: "swipe" | "tap" | "suggestion" | "delete";
  start: number;
  t: number;
  /** The whole text after the input. */
  text: string;
  candidates?: string[];
  data?: Point[];
}

export interface Transcription {
  key: string;
  block: number;
  trial: number;
  prompt: { set: string; items: number[] };
  orientation: string;
  events: TrialEvent[];
  /** The number of earlier attempts at the phrase that were begun and abandoned, if any. */
  restarts?: number;
}

export interface Upload {
  version: number;
  session: Session & { sampling_hz: number };
  swipes: Swipe[];
  trials?: Transcription[];
}

export interface UploadResponse {
  stored: string[];
  refused: { key: string; error: string }[];
}

export interface DonationSummary {
  swipes: number;
  sessions: Pick<Session, "consent" | "language" | "layout" | "answers">[];
}
