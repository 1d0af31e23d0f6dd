import type { Layout } from "anyswipe";
import { requestPersistentStorage } from "../../../web/site/common/storage/persistent-storage.ts";
import type { PageContext } from "../page-context.ts";
import type { PendingSwipe } from "../storage/donation.ts";
import { getText, LocalizedError } from "../texts.ts";
import { CaptureKeyboard } from "./capture-keyboard.ts";
import { CaptureSession } from "./capture-session.ts";
import { Prompter } from "./prompter.ts";
import { matchesConfig, type SessionConfig } from "./recorder.ts";

type Dependencies = Pick<
  PageContext,
  "documents" | "study" | "donation" | "preferences" | "layoutHistory" | "view"
>;

/**
 * Connects the keyboard to the current CaptureSession, and edits the drafts during the review. Fires
 * "layout" after `updateKeyboard`.
 */
export class CaptureController extends EventTarget {
  readonly keyboard = new CaptureKeyboard();
  /** The keyboard's layout. Undefined until it has been parsed, or if it is invalid. */
  layout: Layout | undefined;
  session: CaptureSession | undefined;
  /** The swipes removed in the open review, by key. They are in memory only, for Undo. */
  readonly removedSwipes = new Map<string, PendingSwipe>();
  readonly #context: Dependencies;
  readonly #prompter: Prompter;

  constructor(context: Dependencies) {
    super();
    const { documents, donation, view } = context;
    this.#context = context;
    this.#prompter = new Prompter(documents, donation);
    this.keyboard.onStroke = (stroke) => {
      if (view.screen === "capture") this.session?.recordStroke(stroke);
    };
    this.keyboard.onBackspace = () => {
      if (view.screen === "capture") this.session?.undo();
    };
    view.addEventListener("navigate", () => {
      if (view.screen !== "review") this.removedSwipes.clear();
      if (view.screen === "setup" || view.screen === "review") this.updateKeyboard();
    });
  }

  /** Applies the layout, size and position in the donor's preferences to the keyboard. */
  async updateKeyboard(): Promise<void> {
    const { preferences, view } = this.#context;
    const layoutId = preferences.current.layout;
    const layout = await preferences.readSelectedLayout().catch((error) => {
      view.showError(error);
      return undefined;
    });
    if (layoutId !== preferences.current.layout) return;
    this.layout = layout;
    if (layout) this.keyboard.setLayout(layout, preferences.current);
    view.notifyChange();
    this.dispatchEvent(new Event("layout"));
  }

  /** Opens the capture screen. If `swipeToRedo` is given, its word is prompted first. */
  async startCapture(swipeToRedo?: PendingSwipe): Promise<void> {
    const { donation, layoutHistory, view } = this.#context;
    if (!donation.hasAgreed) return view.show("consent");
    requestPersistentStorage();
    await view.runAction(async () => {
      await this.updateKeyboard();
      const session = this.#getOrCreateSession();
      await session?.refillQueue();
      if (!donation.hasAgreed) return;
      if (!session?.task) {
        view.show("setup");
        throw new LocalizedError(session?.errorMessage ?? getText("setup_bad_layout"));
      }
      // An outlier that was left unanswered is either still a draft or was removed in the review.
      session.outlierSwipe = undefined;
      if (swipeToRedo) session.redoSwipe(swipeToRedo);
      else if (!layoutHistory.hasPracticed(session.config.layout)) session.startPractice();
      view.show("capture");
    });
  }

  canRedo(pendingSwipe: PendingSwipe): boolean {
    const { donation, study } = this.#context;
    const config = this.#getSessionConfig();
    if (!config || !donation.hasAgreed || study.closed) return false;
    return matchesConfig(pendingSwipe, config);
  }

  removeSwipe(pendingSwipe: PendingSwipe): void {
    this.removedSwipes.set(pendingSwipe.swipe.key, pendingSwipe);
    this.#context.donation.removeRecords([pendingSwipe]);
  }

  restoreSwipe(pendingSwipe: PendingSwipe): void {
    this.removedSwipes.delete(pendingSwipe.swipe.key);
    this.#context.donation.addRecords([pendingSwipe]);
  }

  #getSessionConfig(): SessionConfig | undefined {
    const { preferences, study } = this.#context;
    const { layout } = this;
    const list = preferences.wordList;
    return (
      layout && {
        consent: study.consent,
        language: preferences.sessionLanguage,
        layout,
        answers: preferences.current.answers,
        wordList: list && { id: list.id, savedAt: list.savedAt },
      }
    );
  }

  /** Reuses the current session, with its queue and undo stack, unless the preferences changed. */
  #getOrCreateSession(): CaptureSession | undefined {
    const { donation, layoutHistory, preferences, study, view } = this.#context;
    const { mode } = preferences.current;
    const config = this.#getSessionConfig();
    if (!config) return undefined;
    const hasSameConfig = JSON.stringify(this.session?.config) === JSON.stringify(config);
    if (hasSameConfig && this.session?.mode === mode) return this.session;
    const quota = study.quota ?? Infinity;
    this.session = new CaptureSession(config, mode, donation, this.#prompter, quota);
    this.session.addEventListener("change", () => view.notifyChange());
    this.session.addEventListener("practiced", () =>
      layoutHistory.markPracticed(config.layout, preferences.layoutTitle),
    );
    this.session.addEventListener("review", () => view.screen === "capture" && view.show("review"));
    return this.session;
  }
}
