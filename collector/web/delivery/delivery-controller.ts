import { downloadTextFile } from "../../../web/site/common/dom/download.ts";
import { describeUploadError } from "../error-messages.ts";
import type { PageContext } from "../page-context.ts";
import { computeSha256 } from "../receipt.ts";
import type { PendingRecord } from "../storage/donation.ts";
import { createDonationFile } from "./donation-file.ts";

type Dependencies = Pick<
  PageContext,
  | "documents"
  | "study"
  | "donation"
  | "layoutHistory"
  | "outbox"
  | "view"
  | "captureController"
  | "studyController"
>;

/** Submits approved swipes: by upload if the site has a collector, and otherwise as a file. */
export class DeliveryController {
  readonly #context: Dependencies;

  constructor(context: Dependencies) {
    this.#context = context;
    context.outbox.addEventListener("change", () => context.view.notifyChange());
    addEventListener("online", () => this.synchronize());
  }

  /** Why approved swipes have not been uploaded yet, or "" if no upload has failed. */
  get uploadErrorMessage(): string {
    const { donation, outbox } = this.#context;
    if (!outbox.uploadError || donation.listPendingRecords("ready").length === 0) return "";
    return describeUploadError(outbox.uploadError);
  }

  async synchronize(): Promise<void> {
    const { outbox, study, studyController } = this.#context;
    if (!study.collects) return;
    await Promise.all([outbox.synchronize(), studyController?.enrollmentClient.refresh()]);
  }

  /** The approved swipes are uploaded only after the donor has confirmed the receipt screen. */
  approveDrafts(): void {
    const { captureController, donation, layoutHistory, view } = this.#context;
    const drafts = donation.listDrafts();
    donation.setStage(drafts, "ready");
    layoutHistory.addSwipes(drafts);
    captureController.session?.closeBatch();
    this.synchronize();
    view.show(donation.donor?.hasReceipt ? "home" : "receipt");
  }

  confirmReceipt(): void {
    const { donation, studyController, view } = this.#context;
    const startsStudy = donation.hasAgreed && !donation.donor?.hasReceipt && studyController;
    // After Donation.restart, the receipt is shown again with the new consent's first swipes.
    if (donation.hasAgreed || donation.listPendingRecords("ready").length > 0) {
      donation.updateDonor({ hasReceipt: true });
    }
    this.synchronize();
    view.show("home");
    if (startsStudy) studyController.continueStudy();
  }

  /** The cause of a rejection can be temporary, as when a closed study is reopened. */
  retryRejectedSwipes(swipes: PendingRecord[]): void {
    this.#context.donation.setStage(swipes, "ready");
    this.synchronize();
  }

  /** Starts the next step that unsent swipes need: the review, the receipt, or their submission. */
  submitUnsentSwipes(): void {
    const { donation, study, view } = this.#context;
    donation.setStage(donation.listPendingRecords("refused"), "ready");
    if (donation.listDrafts().length > 0) view.show("review");
    // Only swipes for another operator remain, and the home screen offers their file.
    else if (donation.listPendingRecords("ready").length === 0) view.show("home");
    else if (!donation.donor?.hasReceipt) view.show("receipt");
    else if (study.collects) view.runAction(() => this.synchronize());
    else this.saveFile();
  }

  /** `swipes` defaults to all approved swipes, so that each file supersedes the earlier ones. */
  saveFile(swipes = this.#context.donation.listPendingRecords("ready", "saved")): Promise<void> {
    const { documents, donation, view } = this.#context;
    return view.runAction(async () => {
      if (!donation.donor) return;
      const { receipt } = donation.donor;
      const title = `anyswipe donation ${computeSha256(receipt).slice(0, 8)}`;
      downloadTextFile(await createDonationFile(receipt, swipes, documents), title, ".json");
      donation.setStage(swipes, "saved");
    });
  }
}
