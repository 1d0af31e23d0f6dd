// The setup screen: the layout, language, prompt mode, optional questions and keyboard size.
import { html } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { when } from "lit-html/directives/when.js";
import { getLanguageName } from "../../../web/shared/language-name.ts";
import type { LayoutEntry } from "../../../web/site/common/layouts/layout-store.ts";
import {
  listSuggestedLanguages,
  partitionLayouts,
} from "../../../web/site/common/layouts/menus.ts";
import { wordListStore } from "../../../web/site/common/word-lists/word-list-store.ts";
import type { PageContext } from "../page-context.ts";
import { type Answers, questions } from "../protocol.ts";
import type { DonorPreferences } from "../storage/donor-preferences.ts";
import { getText, type TextKey } from "../texts.ts";
import { renderButton, renderError, renderHeading, renderResumeButton } from "./components.ts";

type Props = Pick<
  PageContext,
  "study" | "preferences" | "view" | "captureController" | "wordListController"
>;

const getTargetValue = ({ target }: Event) => (target as HTMLInputElement).value;

const renderOption = (value: string, title: string, selectedValue: string) =>
  html`<option value=${value} .selected=${live(value === selectedValue)}>${title}</option>`;

function renderSelect(labelKey: TextKey, options: unknown, onChange: (value: string) => void) {
  return html`<div class="select-field">
    <label for=${labelKey}>${getText(labelKey)}</label>
    <select id=${labelKey} @change=${(event: Event) => onChange(getTargetValue(event))}>${options}</select>
  </div>`;
}

function renderSegmentedControl<Value extends string>(
  labelKey: TextKey,
  options: [Value, TextKey][],
  selectedValue: Value,
  onChange: (value: Value) => void,
) {
  const renderSegment = ([value, title]: [Value, TextKey]) => html`<label>
    <input type="radio" name=${labelKey} .checked=${live(value === selectedValue)}
      @change=${() => onChange(value)}>${getText(title)}
  </label>`;
  return html`<fieldset class="segments" data-name=${labelKey}>
    <legend>${getText(labelKey)}</legend><div>${options.map(renderSegment)}</div>
  </fieldset>`;
}

function renderSlider(
  labelKey: TextKey,
  range: number[],
  value: number,
  onInput: (value: number) => void,
) {
  return html`<label class="slider">${getText(labelKey)}
    <input type="range" min=${range[0]} max=${range[1]} step="5" .value=${live(String(value))}
      @input=${(event: Event) => onInput(Number(getTargetValue(event)))}>
  </label>`;
}

type MenuEntry = Pick<LayoutEntry, "id" | "title">;

const renderOptions = (entries: MenuEntry[], selectedValue: string) =>
  entries.map(({ id, title }) => renderOption(id, title, selectedValue));

const renderGroup = (labelKey: TextKey, entries: MenuEntry[], selectedValue: string) =>
  when(
    entries.length,
    () =>
      html`<optgroup label=${getText(labelKey)}>${renderOptions(entries, selectedValue)}</optgroup>`,
  );

function renderLayoutOptions({ preferences, study }: Props, selectedValue: string) {
  if (study.layouts) return renderOptions(preferences.presetLayouts, selectedValue);
  // The order follows the browser and not the selection, so that it is stable under arrow keys.
  const [language = getText("lang")] = listSuggestedLanguages(preferences.languages);
  const { fitting, others } = partitionLayouts(preferences.presetLayouts, language);
  return [
    renderGroup("setup_yours", preferences.userLayouts, selectedValue),
    renderGroup("setup_built_in", [...fitting, ...others], selectedValue),
  ];
}

/** The browser's and recent languages come first, and the others are sorted by name. */
function renderLanguageOptions({ preferences }: Props) {
  const selectedValue = preferences.wordList?.id ?? preferences.current.language;
  const toEntry = (id: string) => ({ id, title: getLanguageName(id, getText("lang")) });
  const suggested = listSuggestedLanguages(preferences.languages);
  const others = preferences.languages
    .filter((code) => !suggested.includes(code))
    .map(toEntry)
    .sort((a, b) => a.title.localeCompare(b.title));
  const lists = preferences.allowsWordLists ? wordListStore.entries : [];
  return [
    renderGroup("word_list_group", lists, selectedValue),
    renderOptions([...suggested.map(toEntry), ...others], selectedValue),
  ];
}

function renderWordListControls({ preferences, wordListController }: Props) {
  const { wordList, current } = preferences;
  const handleFile = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    const [file] = input.files ?? [];
    if (file) wordListController.addFile(file);
    input.value = "";
  };
  const handleCode = (event: Event) =>
    preferences.update({ wordListLanguage: getTargetValue(event) });
  const renderListFields = () => html`
    <p>${getText("word_list_notice")}</p>
    <label>${getText("word_list_language")}
      <input class="field" maxlength="3" pattern="[A-Za-z]{2,3}" autocapitalize="off" spellcheck="false"
        .value=${current.wordListLanguage ?? wordList?.language ?? ""} @input=${handleCode}>
    </label>`;
  return html`<div class="word-list">
    ${renderButton("word_list_add", () => document.getElementById("word-list-file")?.click())}
    <input type="file" id="word-list-file" hidden @change=${handleFile}>
    <p role="status">${wordListController.progressMessage || wordListController.unswipeableMessage}</p>
    ${when(wordList, renderListFields)}
  </div>`;
}

export function renderQuestions(answers: Answers, onChange: (answers: Answers) => void) {
  const selects = Object.entries(questions).map(([name, values]) => {
    const question = name as keyof Answers;
    const selectedValue = answers[question] ?? "";
    const options = [
      renderOption("", getText("answer_none"), selectedValue),
      values.map((value) =>
        renderOption(value, getText(`${question}_${value}` as TextKey), selectedValue),
      ),
    ];
    return renderSelect(`question_${question}`, options, (value) =>
      onChange({ ...answers, [question]: value || undefined }),
    );
  });
  return html`<details>
    <summary>${getText("setup_questions")}</summary>
    <div class="questions">${selects}</div>
  </details>`;
}

export function renderSetupScreen(props: Props) {
  const { captureController, preferences, study, view } = props;
  const startCapture = () => captureController.startCapture();
  const { layout, language, mode, width, height, position, answers } = preferences.current;
  const handleChange = () => {
    view.errorMessage = "";
    captureController.updateKeyboard();
  };
  const updatePreferences = (changes: Partial<DonorPreferences>) => {
    preferences.update(changes);
    handleChange();
  };
  const selectLayout = (id: string) => {
    preferences.selectLayout(id);
    handleChange();
  };
  const selectLanguage = (value: string) => {
    const list = wordListStore.find(value);
    if (list) return props.wordListController.selectList(list);
    preferences.selectLanguage(value);
    return handleChange();
  };
  const positions = ["left", "centre", "right"] as const;
  return html`<section class="keyboard-screen">
    <div class="content-column form">
      ${renderHeading("setup_title")}
      <div class="two-columns">
        ${renderSelect("setup_layout", renderLayoutOptions(props, layout), selectLayout)}
        ${renderSelect("setup_language", renderLanguageOptions(props), selectLanguage)}
      </div>
      ${when(preferences.allowsWordLists, () => renderWordListControls(props))}
      ${renderSegmentedControl(
        "setup_mode",
        preferences.listModes(language).map((mode) => [mode, `mode_${mode}`]),
        mode,
        (mode) => updatePreferences({ mode }),
      )}
      ${renderQuestions(answers, (answers) => updatePreferences({ answers }))}
      <div class="two-columns">
        ${renderSlider("setup_size", [50, 100], width, (width) => updatePreferences({ width }))}
        ${renderSlider("setup_height", [70, 140], height, (height) => updatePreferences({ height }))}
      </div>
      ${renderSegmentedControl(
        "setup_position",
        positions.map((side) => [side, `position_${side}`]),
        position,
        (position) => updatePreferences({ position }),
      )}
      <div class="links">
        ${when(!study.layouts, () => html`<a href="../studio/">${getText("setup_make_layout")}</a>`)}
        ${renderResumeButton(props)}
        ${renderButton("home_title", () => view.show("home"))}
      </div>
    </div>
    <div class="start">
      ${renderError(view.dialog ? "" : view.errorMessage)}
      <p>${getText("setup_preview")}</p>
      ${renderButton(view.isBusy ? "setup_choosing" : "setup_start", startCapture, {
        variant: "primary",
      })}
    </div>
    ${when(captureController.layout, () => html`${captureController.keyboard.element}`)}
  </section>`;
}
