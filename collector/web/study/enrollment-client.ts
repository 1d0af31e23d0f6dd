import { ApiError, api } from "../api.ts";
import type { PageContext } from "../page-context.ts";
import type { Assignment } from "../protocol.ts";
import type { Participation } from "../storage/participation.ts";
import { chooseFallbackOrder } from "./schedule.ts";

type Dependencies = Pick<PageContext, "study" | "donation" | "outbox">;

/** Obtains the participant's order, and the phrases completed on other devices, from the server. */
export class EnrollmentClient {
  readonly #context: Dependencies;
  readonly #participation: Participation;

  constructor(context: Dependencies, participation: Participation) {
    this.#context = context;
    this.#participation = participation;
  }

  /** Updates the stored progress of a participant, and never enrolls a new one. */
  async refresh(): Promise<void> {
    const { donation, study } = this.#context;
    if (!study.collects || !donation.donor?.hasReceipt) return;
    await this.#requestAssignment(api.getParticipant).catch(() => {});
  }

  /**
   * Ensures that the participant has an order. Without a server, the device chooses one, which its
   * first upload reports. Throws ApiError if the server rejects a new participant.
   */
  async enroll(): Promise<void> {
    const { donation, study } = this.#context;
    const participation = this.#participation;
    const receipt = donation.donor?.receipt;
    if (study.collects) {
      await this.#requestAssignment((receipt) =>
        api.enrollParticipant(receipt, study.consent, participation.enrollment?.order),
      ).catch((error: ApiError) => {
        const isHandled = error.code === "unreachable" || error.code === "withdrawn";
        if (!isHandled && !participation.enrollment) throw error;
      });
    }
    if (receipt && receipt === donation.donor?.receipt && !participation.enrollment)
      participation.updateEnrollment({ order: chooseFallbackOrder(participation.design, receipt) });
  }

  async #requestAssignment(request: (receipt: string) => Promise<Assignment>): Promise<void> {
    const { donation, outbox } = this.#context;
    const receipt = donation.donor?.receipt;
    if (!receipt) return;
    const response = await request(receipt).catch((error: ApiError) => error);
    // During the request, the donation may have been deleted or replaced.
    if (donation.donor?.receipt !== receipt) return;
    if (!(response instanceof ApiError)) return this.#participation.applyAssignment(response);
    outbox.reportStudyError(response);
    throw response;
  }
}
