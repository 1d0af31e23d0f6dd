import type { Layout, Point } from "../../../wasm/decoder/index.ts";
import { CallQueue } from "../../../wasm/rpc/call-queue.ts";
import type { EmojiHost } from "./emoji-launcher.ts";

const candidateCount = 5;
/** In UTF-16 units. */
const maxQueryLength = 60;

/** The text of an emoji search, which the keys edit instead of the page's field. */
export class SearchQuery {
  #text = "";
  /** Whether the text ends with a swiped word, which backspace deletes as a whole. */
  #isLastWordSwiped = false;
  readonly #host: EmojiHost;
  readonly #onChange: () => void;
  /** Taps wait here behind swipes that are still being decoded. */
  readonly #inputQueue = new CallQueue();

  constructor(host: EmojiHost, onChange: () => void) {
    this.#host = host;
    this.#onChange = onChange;
  }

  get text(): string {
    return this.#text;
  }

  typeText(text: string): void {
    this.#enqueueEdit(async () => {
      const before = this.#isLastWordSwiped && text !== " " ? `${this.#text} ` : this.#text;
      const { deletedCount, insertedText } = await this.#host.composeLetter(before, text);
      return before.slice(0, before.length - deletedCount) + insertedText;
    });
  }

  /** Types the swipe's best word for which `hasMatches` is true, or else its best word. */
  typeSwipe(
    points: readonly Point[],
    layout: Layout,
    hasMatches: (query: string) => boolean,
  ): void {
    this.#enqueueEdit(async () => {
      const candidates = await this.#host.decodeSwipe(points, layout, candidateCount);
      const queries = candidates.map(({ word }) => `${this.#text.trimEnd()} ${word}`);
      return queries.find(hasMatches) ?? queries[0] ?? this.#text;
    }, true);
  }

  deleteBackward(): void {
    this.#enqueueEdit(() => this.#text.replace(this.#isLastWordSwiped ? /\S*$/ : /.$/u, ""));
  }

  runAfterEdits(callback: () => void): void {
    this.#inputQueue.enqueue(callback);
  }

  #enqueueEdit(getNewText: () => string | Promise<string>, isSwipe = false): void {
    this.#inputQueue
      .enqueue(async () => {
        this.#text = (await getNewText()).trimStart().slice(0, maxQueryLength);
        this.#isLastWordSwiped = isSwipe;
        this.#onChange();
      })
      .catch(this.#host.onError);
  }
}
