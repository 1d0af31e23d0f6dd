import type { PageContext } from "./page-context.ts";
import type { Screen } from "./view-state.ts";

type Dependencies = Pick<PageContext, "study" | "donation" | "view" | "captureController">;

const getHistoryDepth = (): number => history.state?.depth ?? 0;

/**
 * Makes the browser's Back close the dialog or return to the previous screen. The history has at
 * least one entry for each such step. Back skips surplus entries, because removing them
 * requires an asynchronous traversal that could cancel the user's own navigation.
 */
export class BackNavigation {
  readonly #context: Dependencies;
  /** The screens that Back returns to, followed by the current screen. */
  #screenStack: Screen[];
  #backTarget: Screen | undefined;
  #requiredDepth = 0;
  #historyDepth = getHistoryDepth();

  constructor(context: Dependencies) {
    this.#context = context;
    this.#screenStack = [context.view.screen];
    addEventListener("popstate", () => this.#handlePopState());
  }

  /** Call after each render. */
  update(): void {
    const { screen, dialog } = this.#context.view;
    if (screen !== this.#screenStack.at(-1)) {
      this.#screenStack = [...this.#listAncestors(screen), screen];
      this.#backTarget = undefined;
    }
    const requiredDepth = this.#screenStack.length - 1 + (dialog ? 1 : 0);
    if (requiredDepth === this.#requiredDepth) return;
    this.#requiredDepth = requiredDepth;
    while (this.#historyDepth < requiredDepth)
      history.pushState({ depth: ++this.#historyDepth }, "");
  }

  #listAncestors(screen: Screen): Screen[] {
    const stack = this.#screenStack;
    if (screen === "home" || !this.#context.donation.donor) return [];
    // The swipes have been approved, so the review behind the receipt would be empty.
    if (screen === "receipt") return ["home"];
    if (screen === "briefing") return ["home"];
    const isSettings = screen === "setup" && stack.at(-1) === "capture";
    if (isSettings && this.#backTarget !== "setup") return stack;
    if (stack.includes(screen)) return stack.slice(0, stack.indexOf(screen));
    return stack.filter((ancestor) => ancestor !== "consent");
  }

  #handlePopState(): void {
    const isBack = getHistoryDepth() < this.#historyDepth;
    this.#historyDepth = getHistoryDepth();
    if (!isBack) return;
    const { captureController, study, view } = this.#context;
    this.#backTarget = view.dialog ? undefined : this.#screenStack.at(-2);
    if (view.dialog) view.closeDialog();
    else if (!this.#backTarget) history.back();
    else if (this.#backTarget !== "capture") view.show(this.#backTarget);
    else if (study.closed) view.show("home");
    else captureController.startCapture();
  }
}
