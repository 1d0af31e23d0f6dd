import type { Labels } from "../../shared/labels.ts";
import { formatErrorMessage, formatMissingLetters } from "../../shared/messages.ts";
import type { DecoderClient } from "../decoding/decoder-client.ts";

/** Chooses the text of the status line above the keys. */
export class Status {
  readonly #decoderClient: DecoderClient;
  readonly #labels: Labels;
  /** A function, so that a notice follows a change of the labels. */
  #formatNotice = () => "";
  /** True from a change of layout or language until the next input. */
  #isNew = false;
  #hasLexiconError = false;

  constructor(decoderClient: DecoderClient, labels: Labels) {
    this.#decoderClient = decoderClient;
    this.#labels = labels;
  }

  /** The state of the lexicon: loading, failed to load, or needing letters that the layout lacks. */
  get notice(): string {
    return this.#formatNotice();
  }

  /** The notice, or else the error from loading the profile or a model. Empty if there is none. */
  get text(): string {
    if (this.notice) return this.notice;
    const { profile, state } = this.#decoderClient;
    if (profile.loadError)
      return `${formatErrorMessage(profile.loadError)} Nothing is learnt until it is erased.`;
    return state.loadError ? formatErrorMessage(state.loadError, this.#labels) : "";
  }

  /** Whether `text` replaces the suggestions. */
  get isUrgent(): boolean {
    return this.#isNew && this.text !== "" && this.notice !== this.#labels.format("loading");
  }

  get hasLoadError(): boolean {
    return this.#hasLexiconError || this.#decoderClient.state.loadError !== undefined;
  }

  showLoading(): void {
    this.#hasLexiconError = false;
    this.#formatNotice = () => this.#labels.format("loading");
    this.#isNew = true;
  }

  showLoadError(error: unknown): void {
    this.#hasLexiconError = true;
    this.#formatNotice = () => formatErrorMessage(error, this.#labels);
  }

  /** Clears the notice if `letters` is empty. */
  showMissingLetters(letters: string, language: string): void {
    this.#hasLexiconError = false;
    this.#formatNotice = () => formatMissingLetters(letters, language, this.#labels);
  }

  /** Lets the suggestions take priority again. */
  markAsSeen(): void {
    this.#isNew = false;
  }
}
