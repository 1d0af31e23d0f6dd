import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { formatErrorMessage } from "../../../shared/messages.ts";
import { getLayoutTitle } from "../../common/layouts/layout-file.ts";
import { layoutStore } from "../../common/layouts/layout-store.ts";
import { showNotification } from "../notification.ts";
import type { Studio } from "../studio.ts";
import type { EditorCommands } from "./commands.ts";
import { type EditableLayout, hasSameKeys } from "./editable-layout.ts";
import { renderField } from "./field.ts";
import { appendColumn, appendRow, trimMargins } from "./geometry.ts";
import { assignKeys, importKeys } from "./rows-labels.ts";
import { applyRows } from "./rows-layout.ts";
import { formatRows, parseRows } from "./rows-text.ts";

type FormName = "rows" | "board" | "layout";

/** The forms that edit the whole layout: its rows, its dimensions, and its name and storage. */
export class LayoutForms {
  readonly #studio: Studio;
  readonly #commands: EditorCommands;
  readonly #onChange: () => void;
  /** The error is shown in the form that caused it, since a phone shows only one at a time. */
  #error: { form: FormName; text: string } | undefined;

  constructor(studio: Studio, commands: EditorCommands, redraw: () => void) {
    this.#studio = studio;
    this.#commands = commands;
    this.#onChange = redraw;
    studio.addEventListener("open", () => {
      this.#error = undefined;
    });
  }

  render(board: EditableLayout) {
    return [this.#renderRowsForm(board), this.#renderBoardForm(board), this.#renderLayoutForm()];
  }

  async #runAction(form: FormName, action: () => unknown): Promise<void> {
    this.#error = undefined;
    try {
      await action();
    } catch (error) {
      this.#error = { form, text: formatErrorMessage(error) };
    }
    this.#onChange();
  }

  #renderButton(form: FormName, label: string, action: () => unknown, isEnabled = true) {
    return html`<button type="button" ?disabled=${!isEnabled}
      @click=${() => this.#runAction(form, action)}>${label}</button>`;
  }

  #renderError(form: FormName) {
    const text = this.#error?.form === form ? this.#error.text : "";
    return text ? html`<p class="error-text" role="alert">${text}</p>` : nothing;
  }

  #setRowsDraft(text: string | undefined): void {
    const { session } = this.#studio;
    session.rowsDraft = text === formatRows(this.#commands.board) ? undefined : text;
    session.saveDraft();
  }

  async #applyRowsDraft(): Promise<void> {
    const { session, tools } = this.#studio;
    const commands = this.#commands;
    const text = session.rowsDraft;
    if (text === undefined) return;
    const rows = parseRows(text);
    const importedKeys = await importKeys(tools, rows);
    if (session !== this.#studio.session) return;
    const before = commands.board;
    const { board, removedActions } = applyRows(before, assignKeys(before, rows, importedKeys));
    commands.selectedIndex = undefined;
    if (!hasSameKeys(board, before)) commands.commitBoard(board);
    if (session.rowsDraft === text) this.#setRowsDraft(undefined);
    const note = `The rows leave no room for ${new Intl.ListFormat("en-GB").format(removedActions)}, so the keyboard adds a row for the keys that the board lacks.`;
    showNotification(removedActions.length > 0 ? "Made the board." : "", [note]);
    scrollTo(0, 0);
  }

  #renderRowsForm(board: EditableLayout) {
    const { rowsDraft } = this.#studio.session;
    const onInput = ({ target }: Event) => {
      this.#setRowsDraft((target as HTMLTextAreaElement).value);
      this.#onChange();
    };
    return html`
      <div class="form-section">
        <h2><label for="rows">Rows of letters</label></h2>
        <textarea id="rows" class="source" rows="4" spellcheck="false" autocapitalize="off"
          autocorrect="off" wrap="off" .value=${live(rowsDraft ?? formatRows(board))} @input=${onInput}></textarea>
        ${this.#renderError("rows")}
        <div class="line">
          <p class="help">A line for each row, from left to right. An underscore leaves a gap.</p>
          <div class="fields">
            ${rowsDraft === undefined ? nothing : this.#renderButton("rows", "Discard", () => this.#setRowsDraft(undefined))}
            <button type="button" class="primary"
              @click=${() => this.#runAction("rows", () => this.#applyRowsDraft())}>Make the board</button>
          </div>
        </div>
      </div>`;
  }

  #renderBoardForm(board: EditableLayout) {
    const commands = this.#commands;
    const setAspect = (aspect: number) => {
      if (aspect < 0.2 || aspect > 10) throw new Error("width ÷ height must be from 0.2 to 10");
      commands.commitBoard({ ...commands.board, aspect });
    };
    const renderBoardButton = (label: string, change: (board: EditableLayout) => EditableLayout) =>
      this.#renderButton("board", label, () => commands.commitBoard(change(commands.board)));
    return html`
      <div class="form-section">
        <h2>Board</h2>
        <div class="line">
          ${renderField("Width ÷ height", String(Math.round(board.aspect * 100) / 100), {
            step: 0.05,
            onChange: (text) => this.#runAction("board", () => setAspect(Number(text))),
          })}
          ${renderBoardButton("Add row", appendRow)} ${renderBoardButton("Add column", appendColumn)} ${renderBoardButton("Trim", trimMargins)}
        </div>
        ${this.#renderError("board")}
      </div>`;
  }

  #renderLayoutForm() {
    const studio = this.#studio;
    const renameLayout = (title: string) => {
      if (title === "") throw new Error("a layout needs a name");
      if (title === getLayoutTitle(studio.layout)) return;
      if (layoutStore.getUniqueTitle(title, studio.layoutId) !== title) {
        throw new Error(`another layout is already called “${title}”`);
      }
      const { name, ...layout } = studio.layout;
      studio.applyEdit({ ...layout, title });
    };
    const deleteLayout = async () => {
      showNotification(
        `Deleted “${getLayoutTitle(studio.layout)}”.`,
        [],
        await studio.deleteLayout(),
      );
      scrollTo(0, 0);
    };
    return html`
      <div class="form-section">
        <h2>${studio.isUserLayout ? "Your layout" : "Built-in layout"}</h2>
        <div class="line">
          ${renderField("Name", getLayoutTitle(studio.layout), {
            onChange: (text) =>
              this.#runAction("layout", () => renameLayout(text.trim().toWellFormed())),
          })}
          ${this.#renderButton("layout", "Duplicate", () => studio.duplicateLayout())}
          ${this.#renderButton("layout", "Delete layout", deleteLayout, studio.isUserLayout)}
        </div>
        ${this.#renderError("layout")}
        <p class="help">
          ${studio.layout.credit ? formatErrorMessage(studio.layout.credit) : nothing}
          ${studio.isUserLayout ? nothing : "Your first edit makes a copy."}
          ${studio.isUserLayout && layoutStore.isStored(studio.layoutId) ? "Each edit is kept in this browser." : nothing}
        </p>
        <p class="help">
          <a href="../notices.txt" target="_blank" rel="license">Licences and credits</a>
        </p>
      </div>`;
  }
}
