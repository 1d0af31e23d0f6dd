import type { DecoderClient } from "./decoding/decoder-client.ts";
import type { DecoderConfig } from "./decoding/decoder-session.ts";
import type { LearnRequest, ResolvedSpelling } from "./decoding/learn-request.ts";
import type { ProfileWriter } from "./typing/learner.ts";

export interface ProfileEditorHost {
  decoderClient: DecoderClient;
  getDecoderConfig(): DecoderConfig;
  /** Discards `word` if it is waiting to be learned. */
  discardPendingWord(word: string): void;
  showError(error: unknown): void;
}

/** Adds and removes the profile's words, and fires "profilechange" on the element. */
export class ProfileEditor implements ProfileWriter {
  readonly #element: HTMLElement;
  readonly #host: ProfileEditorHost;

  constructor(element: HTMLElement, host: ProfileEditorHost) {
    this.#element = element;
    this.#host = host;
  }

  isEnabled(): boolean {
    return this.#element.hasAttribute("learn");
  }

  async listWords(): Promise<{ word: string; count: number }[]> {
    const { decoderClient, getDecoderConfig } = this.#host;
    if (decoderClient.profile.json === null) return [];
    return decoderClient.listLearnedWords(getDecoderConfig());
  }

  async learnWords(requests: readonly LearnRequest[]): Promise<(ResolvedSpelling | undefined)[]> {
    const { decoderClient, getDecoderConfig, showError } = this.#host;
    try {
      const learned = await decoderClient.learnWords(getDecoderConfig(), requests, showError);
      if (learned.some(Boolean)) this.#element.dispatchEvent(new Event("profilechange"));
      return learned;
    } catch (error) {
      showError(error);
      return [];
    }
  }

  async forgetWord(word: string): Promise<void> {
    const { decoderClient, getDecoderConfig, discardPendingWord } = this.#host;
    discardPendingWord(word);
    if (decoderClient.profile.json === null) return;
    if (await decoderClient.forgetWord(getDecoderConfig(), word))
      this.#element.dispatchEvent(new Event("profilechange"));
  }
}
