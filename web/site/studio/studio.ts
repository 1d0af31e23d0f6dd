import type { Layout, LayoutJson } from "anyswipe";
import type { SwipeKeyboard } from "anyswipe/keyboard";
import type { Tools } from "anyswipe/tools";
import { formatErrorMessage } from "../../shared/messages.ts";
import { showError } from "../common/dom/elements.ts";
import {
  getLayoutTitle,
  stripDerivedFields,
  toCanonicalJson,
} from "../common/layouts/layout-file.ts";
import type { LayoutPicker } from "../common/layouts/layout-picker.ts";
import {
  getDeclaredLanguage,
  inferLanguage,
  matchesScript,
} from "../common/layouts/layout-script.ts";
import { isBuiltIn, layoutStore } from "../common/layouts/layout-store.ts";
import { requestPersistentStorage } from "../common/storage/persistent-storage.ts";
import { deleteDraft, type Pin } from "../common/storage/studio-drafts.ts";
import { matchesLanguageScript } from "../common/word-lists/list-layouts.ts";
import { wordListStore } from "../common/word-lists/word-list-store.ts";
import { EditSession } from "./edit-session.ts";
import { type LetterKey, resolvePins } from "./pins.ts";
import type { StudioContext } from "./studio-context.ts";

function createCopy(layout: Layout, isBuiltInSource: boolean): Layout {
  const { name, ...rest } = layout;
  const credit = isBuiltInSource && { credit: `Based on ${getLayoutTitle(layout)}` };
  return { ...rest, ...credit, title: layoutStore.getCopyTitle(layout) };
}

/** The key rectangles in a canonical order. The pitch depends on nothing else. */
function serializeKeyRects({ keys }: Pick<Layout, "keys">): string {
  return keys
    .map(({ cx, cy, rx, ry }) => [cx, cy, rx, ry].join())
    .sort()
    .join(";");
}

/**
 * The open layout and its undo history. `applyEdit` updates the keyboard and the layout store
 * synchronously. Fires the events of `StudioContext`, and "open" when another layout is opened.
 */
export class Studio extends EventTarget implements StudioContext {
  readonly tools: Tools;
  readonly keyboard: SwipeKeyboard;
  readonly textArea: HTMLTextAreaElement;
  readonly #picker: LayoutPicker;
  readonly #sessions = new Map<string, EditSession>();
  #session: EditSession;

  constructor(
    tools: Tools,
    keyboard: SwipeKeyboard,
    textArea: HTMLTextAreaElement,
    picker: LayoutPicker,
  ) {
    super();
    this.tools = tools;
    this.keyboard = keyboard;
    this.textArea = textArea;
    this.#picker = picker;
    this.#session = this.#openSession();
    picker.addEventListener("open", () => {
      this.#session = this.#openSession();
      this.#dispatchEvents("open", "pins", "change");
    });
    picker.addEventListener("language", () => {
      if (this.isUserLayout && !this.#usesWordList)
        this.#commitLayout({ ...this.layout, language: this.language });
      else this.#dispatchEvents("change");
    });
    layoutStore.addEventListener("externalchange", () => this.#applyExternalEdit());
  }

  get session(): EditSession {
    return this.#session;
  }
  get layout(): Layout {
    return this.#session.currentStep.layout;
  }
  /** The layout with the selected language, for links and exports. */
  get portableLayout(): Layout {
    return this.#applySelectedLanguage(this.layout);
  }
  get layoutId(): string {
    return this.#picker.id;
  }
  get language(): string {
    return this.keyboard.currentLanguage;
  }
  get pinnedIndices(): ReadonlySet<number> {
    return this.#session.currentStep.pinnedIndices;
  }
  get isUserLayout(): boolean {
    return !isBuiltIn(this.layoutId);
  }
  get canUndo(): boolean {
    return this.#session.undoStack.length > 0;
  }
  get canRedo(): boolean {
    return this.#session.redoStack.length > 0;
  }

  /** A word list exists only in this browser, so a layout never declares it as its language. */
  get #usesWordList(): boolean {
    return wordListStore.findByLanguage(this.language) !== undefined;
  }

  setPinnedIndices(indices: Iterable<number>): void {
    const pinnedIndices = new Set([...indices].filter((index) => this.layout.keys[index]));
    this.#session.currentStep = { layout: this.layout, pinnedIndices };
    this.#session.saveDraft();
    this.#dispatchEvents("pins");
  }

  listLayouts() {
    return [...layoutStore.listBuiltInLayouts(), ...layoutStore.listUserLayouts()];
  }

  async replaceKeys(session: EditSession, keys: LetterKey[], language: string): Promise<void> {
    const isOpen = session === this.#session;
    if (!isOpen) await this.#picker.selectLayout(session.layoutId);
    if (session !== this.#session) return;
    const layout = { ...this.layout, keys };
    this.applyEdit(layout, resolvePins(layout, session.pinnedKeys));
    if (!isOpen && language !== this.language) await this.#picker.selectLanguage(language);
  }

  async openCopy(layout: Layout, pins: readonly Pin[]): Promise<void> {
    const isBuiltInSource = layoutStore
      .listBuiltInLayouts()
      .some(({ id, title }) => id === layout.name && title === layout.title);
    const copy = createCopy(layout, isBuiltInSource);
    requestPersistentStorage();
    const id = layoutStore.add(copy);
    await this.#picker.selectLayout(id, copy);
    if (id === this.layoutId) this.setPinnedIndices(resolvePins(copy, pins));
  }

  /**
   * Applies `layout` as an undoable edit, without parsing it. The editor keeps it valid.
   */
  applyEdit(layout: Layout, pinnedIndices: Iterable<number> = this.pinnedIndices): void {
    if (toCanonicalJson(layout) === toCanonicalJson(this.layout)) return;
    const isRenamed = layout.title !== this.layout.title;
    const session = this.#session;
    let edited = layout;
    if (!this.isUserLayout) {
      const copy = createCopy(this.layout, true);
      const { name, ...rest } = this.#applySelectedLanguage(layout);
      edited = { ...rest, credit: copy.credit, title: isRenamed ? layout.title : copy.title };
      session.currentStep = { ...session.currentStep, layout: copy };
      // The session, with its pins and rows, moves from the built-in layout to the copy.
      this.#sessions.delete(session.layoutId);
      deleteDraft(session.layoutId);
      session.layoutId = layoutStore.add(edited);
      this.#sessions.set(session.layoutId, session);
      this.#picker.updateLayoutId(session.layoutId);
    }
    const previous = this.layout;
    session.pushStep(edited, new Set(pinnedIndices));
    this.#showStep(previous);
  }

  undo(): void {
    this.#moveInHistory("undo");
  }

  redo(): void {
    this.#moveInHistory("redo");
  }

  /** Saves a parsed `layout`, unless an identical one is stored, and opens it. */
  saveAndOpen(layout: Layout): Promise<void> {
    const id = layoutStore.addIfAbsent(layout);
    // The saved title has a number if `layout.title` was in use.
    return this.#picker.selectLayout(id, { ...layout, ...layoutStore.find(id) });
  }

  duplicateLayout(): Promise<void> {
    return this.openCopy(this.portableLayout, this.#session.pinnedKeys);
  }

  /** Deletes the open layout from the store, and returns a function that restores it. */
  async deleteLayout(): Promise<() => Promise<void>> {
    const { layoutId, layout, session } = this;
    await this.#picker.selectLayout("qwerty");
    layoutStore.remove(layoutId);
    deleteDraft(layoutId);
    return () => {
      const restored = {
        ...layout,
        title: layoutStore.getUniqueTitle(getLayoutTitle(layout), layoutId),
      };
      layoutStore.save(layoutId, restored);
      session.saveDraft();
      return this.#picker.selectLayout(layoutId, restored);
    };
  }

  /**
   * Returns `layout` with the selected language, so that its link and its exports include it.
   * A declared language without a lexicon is not overwritten by the one that substitutes for it.
   */
  #applySelectedLanguage(layout: Layout): Layout {
    const isSubstituted = layout.language && !getDeclaredLanguage(layout);
    const isSelected =
      this.keyboard.hasAttribute("language") && !isSubstituted && !this.#usesWordList;
    return isSelected ? { ...layout, language: this.language } : layout;
  }

  /** The session of the keyboard's layout, resumed if that layout was open earlier. */
  #openSession(): EditSession {
    const layout = this.keyboard.currentLayout;
    if (!layout) throw new Error("keyboard.currentLayout must be set before the studio opens");
    const session = this.#sessions.get(this.layoutId) ?? new EditSession(this.layoutId, layout);
    this.#sessions.set(this.layoutId, session);
    // Another tab can have edited it meanwhile. Parsing rounds the coordinates, so also compare
    // with the stored form.
    const stored = layoutStore.find(this.layoutId) ?? layout;
    const serializedForms = [stored, layout].map(toCanonicalJson);
    if (!serializedForms.includes(toCanonicalJson(session.currentStep.layout)))
      session.pushStep(layout);
    return session;
  }

  async #parseLayout(json: LayoutJson): Promise<Layout> {
    const text = JSON.stringify(stripDerivedFields(json));
    return (await this.tools.importLayout(text, { format: "json" })).layout;
  }

  #moveInHistory(direction: "undo" | "redo"): void {
    const previous = this.layout;
    if (!this.#session.moveInHistory(direction)) return;
    const { layout, pinnedIndices } = this.#session.currentStep;
    if (layout.title !== previous.title) {
      // Another layout can have taken the restored title.
      const title = layoutStore.getUniqueTitle(getLayoutTitle(layout), this.layoutId);
      this.#session.currentStep = { layout: { ...layout, title }, pinnedIndices };
    }
    this.#showStep(previous);
  }

  /** Shows the session's current step, and switches language if the layout's script has changed. */
  #showStep(previous: Layout): void {
    const { layout, language } = this;
    const previousLanguage = inferLanguage(previous);
    const hasNewScript = !previousLanguage || !matchesScript(layout, previousLanguage);
    const nextLanguage =
      hasNewScript && !matchesLanguageScript(layout, language) && inferLanguage(layout);
    // Selecting a language fires "language", whose listener commits the layout.
    if (nextLanguage)
      this.#picker
        .selectLanguage(nextLanguage)
        .catch((error) => showError(formatErrorMessage(error)));
    else this.#commitLayout(this.#applySelectedLanguage(layout));
    if (serializeKeyRects(layout) !== serializeKeyRects(previous))
      this.#updatePitch().catch((error) => showError(formatErrorMessage(error)));
  }

  /** Has the core measure the key pitch again, and shows the layout again only if it has changed. */
  async #updatePitch(): Promise<void> {
    const { keys } = this.layout;
    const { pitch } = await this.#parseLayout(this.layout);
    const { layout } = this;
    const drift = Math.hypot(pitch.x - layout.pitch.x, pitch.y - layout.pitch.y);
    if (serializeKeyRects(layout) !== serializeKeyRects({ keys }) || drift < 1e-3) return;
    this.#session.currentStep = { ...this.#session.currentStep, layout: { ...layout, pitch } };
    this.keyboard.showLayout(this.layout);
    this.#dispatchEvents("change");
  }

  #commitLayout(layout: Layout): void {
    this.#session.currentStep = { layout, pinnedIndices: this.pinnedIndices };
    showError("");
    requestPersistentStorage();
    layoutStore.save(this.layoutId, layout);
    this.#session.saveDraft();
    this.keyboard.showLayout(layout);
    this.#dispatchEvents("pins", "change");
  }

  /** Records another tab's edit as an undoable step, so that Undo restores this tab's version. */
  async #applyExternalEdit(): Promise<void> {
    const { layoutId } = this;
    const stored = layoutStore.find(layoutId);
    if (!stored || toCanonicalJson(stored) === toCanonicalJson(this.layout)) return;
    const layout = await this.#parseLayout(stored).catch(() => undefined);
    const isLatest =
      toCanonicalJson(stored) === toCanonicalJson(layoutStore.find(layoutId) ?? stored);
    if (!layout || !isLatest || layoutId !== this.layoutId) return;
    if (toCanonicalJson(layout) === toCanonicalJson(this.layout)) return;
    this.#session.pushStep(layout);
    this.keyboard.showLayout(layout);
    this.#dispatchEvents("pins", "change");
  }

  #dispatchEvents(...events: string[]): void {
    for (const event of events) this.dispatchEvent(new Event(event));
  }
}
