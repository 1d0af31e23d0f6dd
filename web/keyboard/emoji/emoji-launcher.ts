import type { Candidate, Layout, Point } from "../../../wasm/decoder/index.ts";
import { getKeyAction, type Key } from "../../shared/board/keys.ts";
import type { Labels } from "../../shared/labels.ts";
import { formatErrorMessage } from "../../shared/messages.ts";
import type { EmojiPage } from "./emoji-page.ts";

/** The services that the element provides to the emoji page. */
export interface EmojiServices {
  labels: Labels;
  /** The codes of the languages to search, the current one first. */
  listLanguages(): string[];
  listRecentEmoji(): readonly string[];
  typeEmoji(emoji: string): void;
  decodeSwipe(points: readonly Point[], layout: Layout, count: number): Promise<Candidate[]>;
  composeLetter(
    textBefore: string,
    letter: string,
  ): Promise<{ deletedCount: number; insertedText: string }>;
}

/** The parts of the panel that the emoji page draws on. */
export interface EmojiPanel {
  bar: HTMLElement;
  board: HTMLElement;
  /** Draws the keys of the letters page again, through `EmojiPage.arrangeKeys` if it is open. */
  showKeys(): void;
  /** Runs `redraw`, and moves the keyboard focus off any button that it removes. */
  preserveFocus(redraw: () => void): void;
  announce(text: string): void;
  render(): void;
}

export interface EmojiHost extends EmojiServices, EmojiPanel {
  close(): void;
  onError(error: unknown): void;
}

/** Downloads the emoji page's code and data when it is first opened. */
export class EmojiLauncher {
  /** Undefined unless the page is open. */
  page: EmojiPage | undefined;
  /** The progress or failure of the download, for the status line. */
  status = "";
  readonly #host: EmojiHost;
  #requestCount = 0;

  constructor(services: EmojiServices, panel: EmojiPanel) {
    this.#host = {
      ...services,
      ...panel,
      close: () => this.close(),
      onError: (error) => {
        this.close();
        this.#showStatus(formatErrorMessage(error, services.labels));
      },
    };
  }

  /** This and the next two methods return false for an input that keeps its usual effect. */
  handleTap(key: Key): boolean {
    if (this.page) return this.page.handleTap(key);
    const isEmojiKey = getKeyAction(key) === "emoji";
    if (isEmojiKey) this.#open();
    else this.close();
    return isEmojiKey;
  }

  handleSwipe(points: readonly Point[], layout: Layout): boolean {
    if (this.page) this.page.searchSwipe(points, layout);
    else this.close();
    return this.page !== undefined;
  }

  handleText(text: string): boolean {
    if (this.page) this.page.searchText(text);
    else this.close();
    return this.page !== undefined;
  }

  async #open(): Promise<void> {
    const request = ++this.#requestCount;
    const host = this.#host;
    this.#showStatus(host.labels.format("loadingEmoji"));
    try {
      const { createEmojiPage } = await import("./emoji-page.ts").catch((cause) => {
        throw new Error(`could not load the emoji page: ${cause.message}`);
      });
      const page = await createEmojiPage(host);
      if (request !== this.#requestCount) return;
      this.page = page;
      this.#showStatus("");
      page.showCategories();
    } catch (error) {
      if (request === this.#requestCount) host.onError(error);
    }
  }

  /** Also ignores a pending download, so that the keys are not hidden while the user types. */
  close(): void {
    const { page } = this;
    this.#requestCount++;
    this.page = undefined;
    if (page) {
      this.#host.preserveFocus(() => page.remove());
      this.#host.showKeys();
    }
    if (page || this.status) this.#showStatus("");
  }

  #showStatus(status: string): void {
    this.status = status;
    this.#host.render();
  }
}
