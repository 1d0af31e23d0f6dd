import type { Layout } from "../../wasm/decoder/index.ts";
import { getCanonicalLanguage } from "../../wasm/decoder/language-codes.ts";
import { layouts } from "../../wasm/decoder/layouts.ts";
import { Labels } from "../shared/labels.ts";
import { formatErrorMessage } from "../shared/messages.ts";
import { Theme } from "./colors/theme.ts";
import { DecoderClient } from "./decoding/decoder-client.ts";
import type { DecoderConfig } from "./decoding/decoder-session.ts";
import { Dock } from "./dock/dock.ts";
import type { EmojiServices } from "./emoji/emoji-launcher.ts";
import { RecentEmoji } from "./emoji/recent-emoji.ts";
import type { FunctionKeyDetail, SwipeDetail } from "./events.ts";
import { FieldBinding } from "./field-binding.ts";
import { resolveEnterKeyHint } from "./fields/enter-action.ts";
import { InputSources } from "./input-sources.ts";
import { KeyboardOptions } from "./keyboard-options.ts";
import { needsComposition } from "./language/script.ts";
import { LayoutLoader } from "./layout-loader.ts";
import { PaintScheduler } from "./paint-scheduler.ts";
import type { CustomKey } from "./panel/custom-keys.ts";
import { Panel } from "./panel/panel.ts";
import { Status } from "./panel/status.ts";
import { ProfileEditor } from "./profile-editor.ts";
import { InputController } from "./typing/input-controller.ts";

/** Creates the parts of one element, connects them to each other, and renders their state. */
export class KeyboardController {
  readonly labels = new Labels();
  readonly options: KeyboardOptions;
  readonly decoderClient: DecoderClient;
  readonly layoutLoader: LayoutLoader;
  readonly inputSources: InputSources;
  readonly recentEmoji = new RecentEmoji(() =>
    this.#element.dispatchEvent(new Event("recentemojichange")),
  );
  readonly profileEditor: ProfileEditor;
  readonly fieldBinding: FieldBinding;
  readonly panel: Panel;
  customKeys: readonly CustomKey[] = Object.freeze([]);
  readonly #dock: Dock;
  readonly #element: HTMLElement;
  readonly #paintScheduler = new PaintScheduler();
  readonly #status: Status;
  readonly #inputController: InputController;
  #lastLexiconWarning = "";
  /** Undefined while the element is disconnected. */
  #listenerController: AbortController | undefined;

  constructor(element: HTMLElement) {
    this.#element = element;
    this.options = new KeyboardOptions(element);
    this.decoderClient = this.#createDecoderClient();
    this.#status = new Status(this.decoderClient, this.labels);
    this.layoutLoader = this.#createLayoutLoader();
    this.inputSources = new InputSources(element, this.options, this.layoutLoader);
    this.profileEditor = new ProfileEditor(element, {
      decoderClient: this.decoderClient,
      getDecoderConfig: () => this.getDecoderConfig(),
      discardPendingWord: (word) => this.fieldBinding.composer?.learner.discardPendingWords(word),
      showError: (error) => this.#showError(error),
    });
    this.fieldBinding = new FieldBinding(element, this.profileEditor, () => this.render());
    this.#inputController = this.#createInputController();
    this.panel = this.#createPanel();
    const theme = new Theme(element.shadowRoot as ShadowRoot);
    this.#dock = new Dock(element, {
      getControl: () => this.fieldBinding.findComposer()?.field.control,
      followsFocus: () => this.fieldBinding.followsFocus,
      onMove: (isInDialog) => theme.retainProperties(isInDialog),
      onToggle: () => this.render(),
    });
  }

  connect(): void {
    if (this.#listenerController) return; // the dock has moved the element
    this.#listenerController = new AbortController();
    const { signal } = this.#listenerController;
    this.fieldBinding.connect(signal);
    this.#dock.connect(signal);
    this.decoderClient.open();
    // A download that failed offline is retried as soon as it can succeed.
    addEventListener("online", () => this.#status.text && this.prepareDecoder(), { signal });
    // Preserves an attribute's error from before the element was connected.
    const { errorMessage } = this.#inputController;
    if (this.layoutLoader.hasRequest) this.prepareDecoder();
    else this.layoutLoader.loadFromAttributes();
    this.#inputController.errorMessage = errorMessage;
    this.render();
  }

  disconnect(): void {
    if (this.#dock.handleDisconnection()) return;
    const listenerController = this.#listenerController;
    this.#listenerController = undefined;
    listenerController?.abort();
    this.panel.reset();
    this.decoderClient.close();
  }

  getDecoderConfig(layout = this.layoutLoader.layout ?? (layouts.qwerty as Layout)): DecoderConfig {
    return this.options.getDecoderConfig(layout);
  }

  /** Configures the decoder in advance, so that the first swipe does not wait for it. */
  async prepareDecoder(): Promise<void> {
    const { layout } = this.layoutLoader;
    this.#inputController.errorMessage = "";
    this.#status.showLoading();
    if (layout) this.panel.show(layout, this.getDecoderConfig().language);
    this.panel.setInputSourceLabel(this.inputSources.label);
    this.render();
    // A page often sets the layout and the language together.
    await Promise.resolve();
    if (!this.#listenerController || !this.layoutLoader.layout) return;
    await this.decoderClient
      .prepare(this.getDecoderConfig())
      .catch((error) => this.#status.showLoadError(error));
    this.render();
  }

  render(): void {
    this.#paintScheduler.run(this.#renderNow);
  }

  #createDecoderClient(): DecoderClient {
    return new DecoderClient({
      onStateChange: () => this.render(),
      onConfigured: ({ missingLettersByLanguage, lexiconWarning }, { language, languages }) => {
        const missingLetters = missingLettersByLanguage[languages.indexOf(language)] ?? "";
        this.#status.showMissingLetters(missingLetters, language);
        this.#logLexiconWarning(lexiconWarning);
      },
    });
  }

  #createLayoutLoader(): LayoutLoader {
    return new LayoutLoader(this.options, {
      onBeforeChange: () => {
        // Pending swipes are learned first, since their touch offsets apply only to the old layout.
        this.fieldBinding.composer?.learner.learnPendingWords();
        this.fieldBinding.composer?.reviser.commitWord();
      },
      onChange: () => {
        this.prepareDecoder();
        this.#element.dispatchEvent(new Event("layoutchange"));
      },
      onError: (error) => this.#showError(error),
    });
  }

  #createInputController(): InputController {
    return new InputController({
      decoderClient: this.decoderClient,
      status: this.#status,
      labels: this.labels,
      findComposer: () => this.fieldBinding.findComposer(),
      captureComposer: () => this.fieldBinding.captureComposer(),
      runEnterAction: (action) => this.fieldBinding.runEnterAction(action),
      followsFocus: () => this.fieldBinding.followsFocus,
      getDecoderConfig: (layout) => this.getDecoderConfig(layout),
      preserveFocus: (work) => {
        const { focused } = this.panel;
        return work().finally(() => focused?.focus({ preventScroll: true }));
      },
      deferUntilPaint: () => this.#paintScheduler.deferUntilPaint(),
      announce: (text) => {
        if (!this.fieldBinding.editedComposer?.field.traits.isPassword)
          this.#paintScheduler.run(() => this.panel.announce(text));
      },
      dispatchEvent: (event) => this.#element.dispatchEvent(event),
      render: () => this.render(),
    });
  }

  #createPanel(): Panel {
    const element = this.#element;
    return new Panel(element.attachShadow({ mode: "open" }), this.#inputController, this.labels, {
      onSwipe: (points, layout) =>
        element.dispatchEvent(
          new CustomEvent<SwipeDetail>("swipe", { detail: { points, layout } }),
        ),
      getAccents: () => this.decoderClient.state.accents,
      onCustomKey: (action) =>
        this.#inputController.runAfterInputs(() => {
          const detail = { action, field: this.fieldBinding.findComposer()?.field.control };
          element.dispatchEvent(new CustomEvent<FunctionKeyDetail>("functionkey", { detail }));
        }),
      onHide: () => this.#inputController.runAfterInputs(() => this.#dock.hide()),
      emojiServices: this.#createEmojiServices(),
      onSwitch: () =>
        this.inputSources.selectNext().then(
          () => this.panel.announce(this.inputSources.label),
          (error) => this.#showError(error),
        ),
      onEscape: () => this.fieldBinding.composer?.field.control.focus(),
      render: () => this.render(),
    });
  }

  #createEmojiServices(): EmojiServices {
    return {
      labels: this.labels,
      listLanguages: () => {
        const { language, languages } = this.getDecoderConfig();
        return [language, ...languages].map(getCanonicalLanguage);
      },
      listRecentEmoji: () => this.recentEmoji.items,
      typeEmoji: (emoji) =>
        this.#inputController.typeEmoji(emoji, () => this.recentEmoji.add(emoji)),
      decodeSwipe: (points, layout, count) =>
        this.decoderClient.decode(this.getDecoderConfig(layout), points, { count }),
      composeLetter: async (textBefore, letter) =>
        needsComposition(letter)
          ? this.decoderClient.composeLetter(this.getDecoderConfig(), textBefore, letter)
          : { deletedCount: 0, insertedText: letter },
    };
  }

  #showError(error: unknown): void {
    this.#inputController.errorMessage = formatErrorMessage(error, this.labels);
    this.render();
  }

  /** Logged and not displayed, since only the supplier of the word list can act on it. */
  #logLexiconWarning(warning: string): void {
    if (warning && warning !== this.#lastLexiconWarning) console.warn(`swipe-keyboard: ${warning}`);
    this.#lastLexiconWarning = warning;
  }

  readonly #renderNow = (): void => {
    if (!this.#listenerController) return;
    const element = this.#element;
    const { engine, isComplete } = this.decoderClient.state;
    if (engine && engine !== element.dataset.engine) element.dataset.engine = engine;
    element.toggleAttribute("data-complete", isComplete);
    element.toggleAttribute("data-load-error", this.#status.hasLoadError);
    const composer = this.fieldBinding.findComposer();
    if (composer && this.#inputController.isIdle)
      composer.caret.language = this.getDecoderConfig().language;
    const { errorMessage } = this.#inputController;
    const field = composer?.field;
    this.panel.setFieldKeys(
      field && {
        ...field.traits,
        control: field.control,
        enterKeyHint: resolveEnterKeyHint(field.control, this.fieldBinding.followsFocus),
      },
    );
    this.panel.toolbar.show(this.customKeys, this.#dock.isOpen);
    this.#dock.update();
    this.panel.render(
      errorMessage || this.#status.text,
      errorMessage !== "" || this.#status.isUrgent,
    );
  };
}
