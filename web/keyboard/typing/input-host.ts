import type { Layout } from "../../../wasm/decoder/index.ts";
import type { Labels } from "../../shared/labels.ts";
import type { DecoderClient } from "../decoding/decoder-client.ts";
import type { DecoderConfig } from "../decoding/decoder-session.ts";
import type { Status } from "../panel/status.ts";
import type { Composer } from "./composer.ts";

/** The services that the element provides to its `InputController` and that class's parts. */
export interface InputHost {
  decoderClient: DecoderClient;
  status: Status;
  labels: Labels;
  /** Returns the composer of the current text field. */
  findComposer(): Composer | undefined;
  /** Returns a function that finds the composer for an input that is queued now. */
  captureComposer(): () => Composer | undefined;
  /** Runs `action`, and redirects the inputs that are queued after it to the field that it focuses. */
  runEnterAction(action: () => void): void;
  /** Whether the element has no `for` attribute. */
  followsFocus(): boolean;
  getDecoderConfig(layout?: Layout): DecoderConfig;
  /** Runs one input's edits, which may move the focus, and then restores the focus. */
  preserveFocus(work: () => Promise<void>): Promise<void>;
  /** Defers announcements and rendering until the next edit has been painted. */
  deferUntilPaint(): void;
  /** Does nothing if the running input edits a password field. */
  announce(text: string): void;
  dispatchEvent(event: Event): void;
  render(): void;
}
