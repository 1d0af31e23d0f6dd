import type { Candidate } from "../../../wasm/decoder/index.ts";
import type { Case } from "../../shared/casing.ts";
import { hasSameItems } from "../decoding/cache-key.ts";
import { LatestTaskRunner } from "../decoding/latest-task-runner.ts";
import type { InputHost } from "./input-host.ts";
import { type SuggestionList, toSuggestions } from "./words.ts";

const nextWordCount = 4;

/** The words that are most likely to follow the caret. */
export class NextWords {
  readonly #host: InputHost;
  readonly #lookupRunner = new LatestTaskRunner(0);
  #requestKey: unknown[] = [];
  #result: { context: string; candidates: Candidate[] } | undefined;

  constructor(host: InputHost) {
    this.#host = host;
  }

  /** Returns the latest list for `context`. If `mayRequest`, refreshes a missing or stale one. */
  getSuggestionList(
    context: string,
    letterCase: Case,
    mayRequest: boolean,
  ): SuggestionList | undefined {
    const { decoderClient } = this.#host;
    const config = this.#host.getDecoderConfig();
    if (!decoderClient.isReady(config) || !decoderClient.state.isContextLoaded) return undefined;
    const { languages, lexicons, extraWords, swearing } = config;
    const requestKey = [
      context,
      decoderClient.profile.json,
      extraWords,
      swearing,
      ...languages,
      ...lexicons,
    ];
    if (mayRequest && !hasSameItems(requestKey, this.#requestKey)) {
      this.#requestKey = requestKey;
      this.#lookupRunner.run(async () => {
        // A failed decoder is reported by the next input that needs it.
        const candidates = await decoderClient
          .predict(config, { context, count: nextWordCount })
          .catch(() => []);
        this.#result = { context, candidates };
        this.#host.render();
      });
    }
    if (this.#result?.context !== context) return undefined;
    const suggestions = toSuggestions(this.#result.candidates, letterCase, config.language);
    return {
      start: context.length,
      text: "",
      current: "",
      suggestions,
      predictionContext: context,
    };
  }
}
