export type Screen =
  "consent" | "setup" | "capture" | "review" | "briefing" | "trial" | "receipt" | "home";
export type Dialog = "terms" | "resume" | "delete" | "nextParticipant";

/**
 * The screen, dialog and messages that the donation page displays. Dispatches "navigate" on each
 * call of `show`, and "change" whenever the page must be rendered again.
 */
export class ViewState extends EventTarget {
  screen: Screen = "consent";
  dialog: Dialog | undefined;
  /** The results of the last action. Navigation clears both messages. */
  statusMessage = "";
  errorMessage = "";
  /** Whether an action started by `runAction` is in progress. */
  isBusy = false;
  readonly #describeError: (error: unknown) => string;

  /** `describeError` converts an exception to a message for the donor. */
  constructor(describeError: (error: unknown) => string) {
    super();
    this.#describeError = describeError;
  }

  notifyChange(): void {
    this.dispatchEvent(new Event("change"));
  }

  show(screen: Screen, dialog?: Dialog): void {
    this.screen = screen;
    this.dialog = dialog;
    this.statusMessage = "";
    this.errorMessage = "";
    this.dispatchEvent(new Event("navigate"));
    this.notifyChange();
  }

  openDialog(dialog: Dialog): void {
    this.show(this.screen, dialog);
  }

  closeDialog(): void {
    this.show(this.screen);
  }

  showStatus(message: string): void {
    this.statusMessage = message;
    this.notifyChange();
  }

  showError(error: unknown): void {
    this.errorMessage = this.#describeError(error);
    this.notifyChange();
  }

  /** Runs `action` and displays any error that it throws. Does nothing while `isBusy` is set. */
  async runAction(action: () => Promise<void>): Promise<void> {
    if (this.isBusy) return;
    this.isBusy = true;
    this.errorMessage = "";
    this.notifyChange();
    await action().catch((error) => this.showError(error));
    this.isBusy = false;
    this.notifyChange();
  }
}
