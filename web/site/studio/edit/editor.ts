import { html, nothing, render } from "lit-html";
import { getLanguageName } from "../../../shared/language-name.ts";
import { formatErrorMessage } from "../../../shared/messages.ts";
import { layoutStore } from "../../common/layouts/layout-store.ts";
import { describeUnswipeableWords } from "../../common/word-lists/list-layouts.ts";
import { wordListStore } from "../../common/word-lists/word-list-store.ts";
import { describeScriptMismatch } from "../script-notice.ts";
import type { Studio } from "../studio.ts";
import { type ActionRunner, EditorCanvas } from "./canvas.ts";
import { EditorCommands } from "./commands.ts";
import { type EditableLayout, getKeyName } from "./editable-layout.ts";
import { keysOverlap } from "./geometry.ts";
import { renderKeyForm } from "./key-form.ts";
import { LayoutForms } from "./layout-forms.ts";

const undoIcon = "M9 6L4.5 10.5 9 15M5 10.5h9.5a4.5 4.5 0 0 1 0 9H12";
const redoIcon = "M15 6l4.5 4.5L15 15M19 10.5H9.5a4.5 4.5 0 0 0 0 9H12";

/** The Edit panel: the canvas, its toolbar and its forms. */
export class Editor {
  readonly element: HTMLElement;
  readonly #studio: Studio;
  readonly #commands: EditorCommands;
  readonly #canvas: EditorCanvas;
  readonly #forms: LayoutForms;
  /** The language's letters that have no key; undefined until known. */
  #missingLetters: string[] | undefined;
  #unswipeableNote = "";
  #errorMessage = "";
  #isRendering = false;

  constructor(studio: Studio, element: HTMLElement) {
    this.element = element;
    this.#studio = studio;
    this.#commands = new EditorCommands(studio);
    this.#canvas = new EditorCanvas(this.#commands, this.#runAction);
    this.#forms = new LayoutForms(studio, this.#commands, () => this.#render());
    studio.addEventListener("open", () => {
      this.#commands.selectedIndex = undefined;
      [this.#missingLetters, this.#errorMessage] = [undefined, ""];
    });
    studio.addEventListener("pins", () => this.#render());
    studio.addEventListener("change", () => this.#refresh());
    document.addEventListener("keydown", (event) => this.#handleUndoShortcut(event));
    // Commit a pending field edit to the selected key before the press selects another key.
    element.addEventListener("pointerdown", commitFieldOnCanvasPress, { capture: true });
    // A phone can discard a hidden page without another event.
    document.addEventListener(
      "visibilitychange",
      () => document.hidden && this.#commitFocusedField(),
    );
    addEventListener("pagehide", () => this.#commitFocusedField());
    this.#refresh();
  }

  readonly #runAction: ActionRunner = (action) => {
    this.#errorMessage = "";
    try {
      action();
    } catch (error) {
      this.#errorMessage = formatErrorMessage(error);
    }
    this.#render();
  };

  #commitFocusedField(): void {
    this.element.querySelector("[data-typing]")?.dispatchEvent(new Event("change"));
  }

  async #refresh(): Promise<void> {
    this.#render();
    const { layout, language, tools } = this.#studio;
    const missing = await tools.missingLetters(layout, language).catch(() => undefined);
    // Every bundled lexicon has a few foreign words, which matter only if letters are missing.
    const words =
      missing || wordListStore.findByLanguage(language)
        ? await tools.findUnswipeableWords(layout, language).catch(() => undefined)
        : undefined;
    if (layout !== this.#studio.layout || language !== this.#studio.language) return;
    this.#missingLetters = missing === undefined ? undefined : [...missing];
    this.#unswipeableNote = words ? describeUnswipeableWords(words) : "";
    this.#render();
  }

  #handleUndoShortcut(event: KeyboardEvent): void {
    const hasNativeUndo = (event.target as Element).closest("textarea, input.field, dialog");
    const letter = event.key?.toLowerCase();
    if (hasNativeUndo || !(event.ctrlKey || event.metaKey) || !["y", "z"].includes(letter)) return;
    event.preventDefault();
    this.#runAction(() =>
      letter === "y" || event.shiftKey ? this.#studio.redo() : this.#studio.undo(),
    );
  }

  #render(): void {
    // Removing a focused input fires its events, which would start a nested render.
    if (this.#isRendering) return void queueMicrotask(() => this.#render());
    const commands = this.#commands;
    const { board } = commands;
    const key = board.keys[commands.selectedIndex ?? -1];
    if (!key) commands.selectedIndex = undefined;
    const isMissing = (letter: string) => !board.keys.some((key) => getKeyName(key) === letter);
    const spareLetter =
      this.#missingLetters?.find(isMissing) ?? this.#studio.layout.keys[0]?.letter ?? "a";
    const template = html`
      ${this.#renderToolbar(spareLetter)}
      ${this.#canvas.render(board)}
      <p class="error-text" role="alert">${this.#errorMessage}</p>
      ${this.#renderWarnings(board)}
      ${key ? renderKeyForm(board, key, { commands, runAction: this.#runAction, spareLetter }) : nothing}
      <p id="canvas-help" class="help">
        <span class="for-touch">Tap a key to select it.</span>
        Drag a key to move it, drop it on another to swap, or pull a corner to resize.
        <span class="for-keyboards">Arrows move it; with Shift they resize, with Alt they swap.
          Type a letter to relabel it.</span>
      </p>
      ${this.#forms.render(board)}`;
    this.#isRendering = true;
    try {
      render(template, this.element);
    } finally {
      this.#isRendering = false;
    }
  }

  #renderButton(label: string, action: () => void, isEnabled = true) {
    return html`<button type="button" ?disabled=${!isEnabled} @click=${() => this.#runAction(action)}>${label}</button>`;
  }

  #renderToolbar(spareLetter: string) {
    const [studio, commands] = [this.#studio, this.#commands];
    const renderIconButton = (
      label: string,
      icon: string,
      isEnabled: boolean,
      action: () => void,
    ) => html`
      <button type="button" class="tool" aria-label=${label} title=${label} ?disabled=${!isEnabled}
        @click=${() => this.#runAction(action)}>
        <svg viewBox="0 0 24 24" aria-hidden="true"><path d=${icon}></path></svg>
      </button>`;
    const toggleSnapping = () => {
      commands.isSnapEnabled = !commands.isSnapEnabled;
    };
    return html`
      <div class="edit-tools">
        ${renderIconButton("Undo", undoIcon, studio.canUndo, () => studio.undo())}
        ${renderIconButton("Redo", redoIcon, studio.canRedo, () => studio.redo())}
        <button type="button" class="toggle" aria-pressed=${commands.isSnapEnabled}
          @click=${() => this.#runAction(toggleSnapping)}>Snap</button>
        ${this.#renderButton("Add key", () => commands.addKey({ letter: spareLetter }))}
        ${this.#renderButton("Delete key", () => commands.removeSelectedKey(), commands.selectedIndex !== undefined)}
      </div>`;
  }

  #renderWarnings({ keys, pitch }: EditableLayout) {
    const studio = this.#studio;
    const language = getLanguageName(studio.language);
    const mismatch = describeScriptMismatch(studio.layout, studio.language);
    const overlappingKeys = keys.filter((a) =>
      keys.some((b) => a !== b && keysOverlap(a, b, pitch)),
    );
    const missing = this.#missingLetters?.length
      ? html`<p class="warning">${language} letters without a key: <b>${this.#missingLetters.join(" ")}</b></p>`
      : html`<p class="success">Every ${language} letter has a key.</p>`;
    return html`
      <div id="findings" role="status">
        ${layoutStore.isStored(studio.layoutId) ? nothing : html`<p class="warning">This layout is not saved. Export or share it before you leave.</p>`}
        ${mismatch ? html`<p class="warning">${mismatch}</p>` : this.#missingLetters ? missing : nothing}
        ${!mismatch && this.#missingLetters && this.#unswipeableNote ? html`<p class="warning">${this.#unswipeableNote}</p>` : nothing}
        ${overlappingKeys.length > 0 ? html`<p class="warning">These keys overlap: <b>${overlappingKeys.map(getKeyName).join(" ")}</b></p>` : nothing}
      </div>`;
  }
}

function commitFieldOnCanvasPress({ target }: Event): void {
  const focused = document.activeElement;
  if (focused instanceof HTMLInputElement && (target as Element).closest(".canvas")) focused.blur();
}
