import { downloadTextFile } from "../../web/site/common/dom/download.ts";
import { requestPersistentStorage } from "../../web/site/common/storage/persistent-storage.ts";
import { ApiError, api } from "./api.ts";
import type { PageContext } from "./page-context.ts";
import { parseReceipt } from "./receipt.ts";
import { getText, LocalizedError } from "./texts.ts";
import type { Screen } from "./view-state.ts";

type Dependencies = Omit<PageContext, "donorController" | "wordListController">;

/** The donor's lifecycle on this device: consent, resumption by receipt, download and deletion. */
export class DonorController {
  readonly #context: Dependencies;
  /** Identifies the donor whom the view currently shows. */
  #displayedReceipt: string | undefined;

  constructor(context: Dependencies) {
    const { documents, donation, outbox, store, study, view } = context;
    this.#context = context;
    store.addEventListener("change", () => this.#handleStoreChange());
    outbox.addEventListener("withdrawn", () => this.clearDevice(getText("error_withdrawn")));
    outbox.addEventListener("closed", () => {
      study.closed = true;
      if (view.screen === "capture" || view.screen === "setup") view.show("home");
    });
    outbox.addEventListener("unknown_receipt", () => {
      this.#restartDonation();
      view.show(this.#getInitialScreen());
      this.#reloadIfStudyChanged();
    });
    outbox.addEventListener("bad_session", () => this.#reloadIfStudyChanged());

    // If a server has received swipes, its response decides whether to restart, because a new
    // operator may have retained the database.
    const { donor, hasSwipesOnServer } = donation;
    const isOtherOperator = donor?.consent && documents.isForOtherOperator(donor.consent);
    if (isOtherOperator && !(study.collects && hasSwipesOnServer)) this.#restartDonation();
    this.#handleStoreChange();
    if (donation.hasAgreed) documents.persistStudy();
  }

  /** Synchronizes with the server, whose swipe count can change the initial screen. */
  async refreshInitialScreen(): Promise<void> {
    const { deliveryController, view } = this.#context;
    const { screen } = view;
    await deliveryController.synchronize();
    const isIdle = view.screen === screen && !view.dialog && !view.isBusy;
    if (isIdle && this.#getInitialScreen() !== screen) view.show(this.#getInitialScreen());
  }

  acceptConsent(): void {
    const { documents, donation, study, studyController, view } = this.#context;
    donation.recordConsent(study.consent);
    requestPersistentStorage();
    documents.persistStudy();
    if (studyController) studyController.continueStudy();
    else view.show(donation.canDonateMore ? "setup" : "home");
  }

  /** Opens the terms dialog, after loading any consents that were agreed to on another device. */
  showTerms(): Promise<void> {
    const { documents, donation, view } = this.#context;
    return view.runAction(async () => {
      await Promise.all(donation.agreedConsents.map((id) => documents.loadDocument(id)));
      if (view.screen === "home") view.openDialog("terms");
    });
  }

  /**
   * Switches to the donation whose receipt is in `input`. Drafts recorded before this device used a
   * receipt of its own become part of that donation.
   */
  resumeDonation(input: string): Promise<void> {
    const { deliveryController, documents, donation, preferences, store, view } = this.#context;
    return view.runAction(async () => {
      const previousReceipt = donation.donor?.receipt;
      const receipt = parseReceipt(input);
      if (!receipt) throw new LocalizedError(getText("receipt_malformed"));
      const summary = await api.getDonation(receipt);
      // During the request, another tab may have started a donation for a different donor.
      if (donation.donor?.receipt !== previousReceipt) return;
      if (donation.isReceiptInUse && receipt !== previousReceipt) {
        if (donation.unsentCount > 0) return view.openDialog("nextParticipant");
        await donation.clear();
        if (store.hasFailedDeletion) throw new LocalizedError(getText("storage_not_cleared"));
        if (donation.donor) return;
      }
      donation.applyServerSummary(summary, receipt);
      preferences.restoreFromServer(summary);
      documents.persistStudy();
      requestPersistentStorage();
      view.show("home");
      deliveryController.synchronize();
    });
  }

  downloadDonation(): Promise<void> {
    const { donation, view } = this.#context;
    return view.runAction(async () => {
      const { donor } = donation;
      if (donor)
        downloadTextFile(await api.downloadDonation(donor.receipt), "anyswipe my data", ".jsonl");
    });
  }

  /** Deletes on the server before clearing the device, so that a failure preserves the receipt. */
  deleteDonation(): Promise<void> {
    const { donation, study, view } = this.#context;
    return view.runAction(async () => {
      const { donor } = donation;
      if (donor && donation.isReceiptInUse && study.collects) {
        // The server then rejects the receipt, so an upload that is in flight stores nothing.
        await api.deleteDonation(donor.receipt).catch((error) => {
          const isAlreadyDeleted =
            error instanceof ApiError && ["unknown_receipt", "withdrawn"].includes(error.code);
          if (!isAlreadyDeleted) throw error;
        });
      }
      // During the request, the next participant may have started a donation.
      if (donation.donor && donation.donor.receipt !== donor?.receipt) return;
      const mayHaveFile = donation.isReceiptInUse && !study.collects;
      const { contact } = donation.receiptConsent;
      await this.clearDevice(
        getText(mayHaveFile ? "delete_done_file" : "delete_done", { contact }),
      );
    });
  }

  /** Deletes the donor's data from this device only. */
  async clearDevice(successMessage: string): Promise<void> {
    const { donation, store, view } = this.#context;
    await donation.clear();
    if (store.hasFailedDeletion) view.showError(new LocalizedError(getText("storage_not_cleared")));
    else view.showStatus(successMessage);
  }

  #restartDonation(): void {
    const { donation, layoutHistory, studyController } = this.#context;
    donation.restart();
    layoutHistory.resetTotals();
    studyController?.participation.clear();
  }

  /**
   * If another collection replaced this one at the URL, the open page would record unusable swipes.
   */
  async #reloadIfStudyChanged(): Promise<void> {
    const { documents, store } = this.#context;
    if (!(await documents.isOutdated())) return;
    // An empty transaction completes after the pending writes.
    await store.write([]);
    if (!store.hasUnsavedChanges) location.reload();
  }

  /** Resets the view when the donor changes, in this tab or in another. */
  #handleStoreChange(): void {
    const { captureController, donation, view } = this.#context;
    const receipt = donation.donor?.receipt;
    if (receipt !== this.#displayedReceipt) {
      this.#displayedReceipt = receipt;
      captureController.session = undefined;
      view.show(this.#getInitialScreen());
    }
    view.notifyChange();
  }

  #getInitialScreen(): Screen {
    const { donation, studyController } = this.#context;
    const { donor, swipeCount, hasAgreed } = donation;
    const canDonateMore = studyController?.canContinue ?? donation.canDonateMore;
    const hasAgreedBefore = donor?.consent || donor?.absentConsents;
    if (!donor || (hasAgreedBefore && !hasAgreed && canDonateMore)) return "consent";
    if (!donor.hasReceipt && donation.listPendingRecords("ready").length > 0) return "receipt";
    if (studyController) return hasAgreed && !donor.hasReceipt ? "receipt" : "home";
    return swipeCount === 0 && hasAgreed && canDonateMore ? "setup" : "home";
  }
}
