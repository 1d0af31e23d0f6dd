import type { EnterKeyHint } from "../fields/enter-action.ts";
import type { TextField } from "../fields/text-field.ts";
import { CaretContext } from "./caret-context.ts";
import { EditRecorder } from "./edit-recorder.ts";
import type { Learner } from "./learner.ts";
import { Recaser } from "./recaser.ts";
import { Reviser } from "./reviser.ts";
import { TapEditor } from "./tap-editor.ts";
import { WordDeleter } from "./word-deleter.ts";
import { WordEditor } from "./word-editor.ts";

/** Holds the editors of one text field, and handles the inputs that involve several of them. */
export class Composer {
  readonly field: TextField;
  readonly learner: Learner;
  readonly caret: CaretContext;
  readonly tapEditor: TapEditor;
  readonly wordEditor: WordEditor;
  readonly wordDeleter: WordDeleter;
  readonly reviser: Reviser;
  readonly recaser: Recaser;
  readonly #recorder: EditRecorder;

  constructor(field: TextField, learner: Learner) {
    this.field = field;
    this.learner = learner;
    this.caret = new CaretContext(field);
    this.#recorder = new EditRecorder(this.caret, learner);
    this.tapEditor = new TapEditor(this.caret, this.#recorder);
    this.wordEditor = new WordEditor(this.caret, this.#recorder);
    this.wordDeleter = new WordDeleter(this.caret, this.#recorder);
    this.reviser = new Reviser(this.caret, this.#recorder);
    this.recaser = new Recaser(this.caret);
  }

  /**
   * Ends and learns the tapped word before a swipe, so that the swipe can be decoded as that word.
   */
  beginSwipe(): void {
    this.tapEditor.endTappedWord(true);
    this.learner.learnPendingWords(({ isDeliberate }) => isDeliberate);
  }

  /** Ends the current input, as when the user leaves the field. */
  commitText(): void {
    this.reviser.commitWord();
    this.wordDeleter.discardUndo();
    this.learner.flush();
  }

  typeBackspace(): void {
    this.field.pressKey("Backspace", () => {
      const { swiped, revised, corrected, attachedMark } = this.caret.state;
      const { end } = this.field.selection;
      if (revised) {
        this.reviser.undoRevision();
      } else if (corrected) {
        if (!this.field.replace(corrected.start, end, corrected.tapped)) return;
        this.#recorder.saveState({ tapping: { keystrokes: [], isConfirmed: true } });
      } else if (attachedMark) {
        if (!this.field.replace(end - attachedMark.length, end, " ")) return;
        this.#recorder.saveState({ detachedMark: attachedMark });
      } else if (swiped) {
        if (!this.field.replace(swiped.start, end, "")) return;
        const suggestions = swiped.suggestions.filter(({ text }) => text !== swiped.text);
        this.#recorder.saveState({ removed: { ...swiped, text: "", current: "", suggestions } });
      } else {
        this.tapEditor.deleteCharacter();
      }
    });
  }

  typeEnter(hint: EnterKeyHint): void {
    this.tapEditor.endTappedWord(true);
    this.learner.flush();
    this.field.pressEnter(hint);
    this.#recorder.saveState({});
  }
}
