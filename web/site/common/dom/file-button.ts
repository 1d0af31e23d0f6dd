import { formatErrorMessage } from "../../../shared/messages.ts";
import { requestPersistentStorage } from "../storage/persistent-storage.ts";
import { isCancellation } from "./choice-dialog.ts";
import { requireElement } from "./elements.ts";

/** Returns the message to show on success. `onProgress` takes a fraction from 0 to 1. */
type FileProcessor = (file: File, onProgress: (fraction: number) => void) => Promise<string>;

/** Binds the button `#id` to the file input `#id-file` and the status line `#id-news`. */
export class FileButton {
  readonly #statusLine: HTMLElement;
  readonly #processFile: FileProcessor;
  #lastSubmission: Promise<unknown> = Promise.resolve();

  constructor(id: string, processFile: FileProcessor) {
    this.#statusLine = requireElement(`${id}-news`, HTMLElement);
    this.#processFile = processFile;
    const input = requireElement(`${id}-file`, HTMLInputElement);
    requireElement(id, HTMLButtonElement).onclick = () => input.click();
    input.onchange = () => {
      for (const file of input.files ?? []) this.submitFile(file);
      input.value = "";
    };
  }

  /**
   * Queues `file`. Files are processed one at a time, in order. `mirrorProgress` also receives the
   * progress messages, for a file that is dropped while the status line is hidden.
   */
  submitFile(
    file: File,
    mirrorProgress?: (message: string) => void,
  ): Promise<{ message: string; failed: boolean }> {
    const showProgress = (fraction?: number) => {
      const percentage = fraction === undefined ? "" : ` ${Math.round(100 * fraction)}%`;
      const { message } = this.showStatus(`Reading “${file.name}”…${percentage}`);
      mirrorProgress?.(message);
    };
    const submission = this.#lastSubmission.then(async () => {
      showProgress();
      try {
        const message = await this.#processFile(file, showProgress);
        requestPersistentStorage();
        return this.showStatus(message);
      } catch (error) {
        if (isCancellation(error)) return this.showStatus(`“${file.name}” was not added.`);
        const cause = error instanceof Error ? error.message : error;
        return this.showStatus(formatErrorMessage(`could not use “${file.name}”: ${cause}`), true);
      }
    });
    this.#lastSubmission = submission;
    return submission;
  }

  showStatus(message: string, failed = false) {
    this.#statusLine.textContent = message;
    this.#statusLine.classList.toggle("error-text", failed);
    return { message, failed };
  }
}
