import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { ActionRunner } from "./canvas.ts";
import { type EditorCommands, type KeyLabel, parseLetterLabel } from "./commands.ts";
import type { EditableKey, EditableLayout } from "./editable-layout.ts";
import { renderField } from "./field.ts";
import { gridStep, growKey, moveKey } from "./geometry.ts";

const keyKinds = ["letter", "text", "space", "shift", "backspace", "enter", "comma", "period"];

const capitalize = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

function createDefaultLabel(kind: string, key: EditableKey, spareLetter: string): KeyLabel {
  if (kind === "letter") return { letter: spareLetter };
  if (kind === "text") return { action: kind, text: "letter" in key ? key.letter : "?" };
  return { action: kind };
}

/** Renders the form for the selected key's label, position and size. Lengths are in key pitches. */
export function renderKeyForm(
  board: EditableLayout,
  key: EditableKey,
  {
    commands,
    runAction,
    spareLetter,
  }: { commands: EditorCommands; runAction: ActionRunner; spareLetter: string },
) {
  const kind = "letter" in key ? "letter" : key.action;
  const createRelabelHandler = (parseLabel: (text: string) => KeyLabel) => (text: string) =>
    runAction(() => commands.relabelSelectedKey(parseLabel(text)));
  const parseTextLabel = (text: string): KeyLabel => {
    if (text === "") throw new Error("a text key needs something to type");
    return { action: "text", text: text.toWellFormed() };
  };
  const renderLengthField = (name: string, axis: "x" | "y", value: number, isSize: boolean) =>
    renderField(name, String(Math.round((100 * value) / board.pitch[axis]) / 100 || 0), {
      step: gridStep,
      onChange: (text) =>
        runAction(() => {
          if (text === "") throw new Error(`${name} must be a number of keys, such as 1.5`);
          const delta = { x: 0, y: 0, [axis]: Number(text) * board.pitch[axis] - value };
          commands.updateSelectedKey((currentKey) =>
            isSize ? growKey(board, currentKey, delta) : moveKey(board, currentKey, delta, false),
          );
        }),
    });

  return html`
    <div class="key-form" role="group" aria-label="Selected key">
      <div class="fields">
        <label>Kind
          <select id="key-kind" @change=${({ target }: Event) =>
            createRelabelHandler((kind) => createDefaultLabel(kind, key, spareLetter))(
              (target as HTMLSelectElement).value,
            )}>
            ${[...new Set([...keyKinds, kind])].map(
              (name) =>
                html`<option value=${name} .selected=${live(name === kind)}>${capitalize(name)}</option>`,
            )}
          </select>
        </label>
        ${
          "letter" in key
            ? [
                renderField("Letter", key.letter, {
                  onChange: createRelabelHandler((text) => parseLetterLabel(text, key.also)),
                }),
                renderField("Also", key.also ?? "", {
                  onChange: createRelabelHandler((text) => parseLetterLabel(key.letter, text)),
                }),
                html`<button type="button" class="toggle" aria-pressed=${Boolean(key.isPinned)}
                  title="The optimiser leaves a pinned letter where it is"
                  @click=${() => runAction(() => commands.togglePin())}>Pin</button>`,
              ]
            : nothing
        }
        ${"text" in key ? renderField("Types", key.text ?? "", { onChange: createRelabelHandler(parseTextLabel) }) : nothing}
      </div>
      <div class="fields">
        ${renderLengthField("Left", "x", key.cx - key.rx, false)}
        ${renderLengthField("Top", "y", key.cy - key.ry, false)}
        ${renderLengthField("Width", "x", 2 * key.rx, true)}
        ${renderLengthField("Height", "y", 2 * key.ry, true)}
      </div>
    </div>`;
}
