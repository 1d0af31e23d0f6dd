import { CaptureController } from "./capture/capture-controller.ts";
import { DeliveryController } from "./delivery/delivery-controller.ts";
import { Outbox } from "./delivery/outbox.ts";
import { DonorController } from "./donor-controller.ts";
import { describeActionError } from "./error-messages.ts";
import type { Study } from "./protocol.ts";
import { Donation } from "./storage/donation.ts";
import { DonorPreferencesStore } from "./storage/donor-preferences.ts";
import { LayoutHistory } from "./storage/layout-history.ts";
import { Participation } from "./storage/participation.ts";
import type { RecordStore } from "./storage/record-store.ts";
import type { StudyDocumentCache } from "./storage/study-document-cache.ts";
import { StudyController } from "./study/study-controller.ts";
import { ViewState } from "./view-state.ts";
import { WordListController } from "./word-list-controller.ts";

/** The donation page's state and controllers. Each screen and controller picks those it needs. */
export interface PageContext {
  store: RecordStore;
  documents: StudyDocumentCache;
  study: Study;
  donation: Donation;
  preferences: DonorPreferencesStore;
  layoutHistory: LayoutHistory;
  outbox: Outbox;
  view: ViewState;
  captureController: CaptureController;
  /** Undefined unless the study has conditions. */
  studyController: StudyController | undefined;
  deliveryController: DeliveryController;
  donorController: DonorController;
  wordListController: WordListController;
}

export function createPageContext(store: RecordStore, documents: StudyDocumentCache): PageContext {
  const { study, consent } = documents;
  const donation = new Donation(store, documents);
  const state = {
    store,
    documents,
    study,
    donation,
    preferences: new DonorPreferencesStore(store, study, consent.donor_words !== undefined),
    layoutHistory: new LayoutHistory(store),
    outbox: new Outbox(donation),
    view: new ViewState((error) => describeActionError(error, consent.contact)),
  };
  const controllers = {
    ...state,
    captureController: new CaptureController(state),
    studyController:
      study.design && new StudyController(state, new Participation(store, study.design)),
  };
  const deliveryController = new DeliveryController(controllers);
  const donorController = new DonorController({ ...controllers, deliveryController });
  const wordListController = new WordListController(controllers);
  return { ...controllers, deliveryController, donorController, wordListController };
}
