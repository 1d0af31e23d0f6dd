// The donation page's entry point: loads the stored donation and the study, and renders the
// screens.
import { html, render } from "lit-html";
import { requireElement } from "../../web/site/common/dom/elements.ts";
import { layoutStore } from "../../web/site/common/layouts/layout-store.ts";
import { siteRoot } from "./api.ts";
import { BackNavigation } from "./back-navigation.ts";
import { doubleTapGuard } from "./double-tap-guard.ts";
import { LayoutLinkController } from "./layout-link-controller.ts";
import { activateUpdates, cacheDonationPage } from "./offline-support.ts";
import { createPageContext, type PageContext } from "./page-context.ts";
import { renderCaptureScreen } from "./screens/capture.ts";
import { renderButton, renderError } from "./screens/components.ts";
import { renderConsentScreen } from "./screens/consent.ts";
import { renderDialog } from "./screens/dialogs.ts";
import { renderHomeScreen } from "./screens/home.ts";
import { renderNotices } from "./screens/notices.ts";
import { renderReceiptScreen } from "./screens/receipt.ts";
import { renderReviewScreen } from "./screens/review.ts";
import { renderSetupScreen } from "./screens/setup.ts";
import { renderStudyScreen } from "./screens/study.ts";
import { RecordStore } from "./storage/record-store.ts";
import { StudyDocumentCache } from "./storage/study-document-cache.ts";
import { TranscriptionKeyboard, transcriptionFieldId } from "./study/transcription-keyboard.ts";
import { getText, LocalizedError, setStudyTexts, type TextKey } from "./texts.ts";
import type { Screen } from "./view-state.ts";

const screenRenderers: Record<Screen, (context: PageContext) => unknown> = {
  consent: renderConsentScreen,
  setup: renderSetupScreen,
  capture: renderCaptureScreen,
  review: renderReviewScreen,
  briefing: renderStudyScreen,
  trial: renderStudyScreen,
  receipt: renderReceiptScreen,
  home: renderHomeScreen,
};

/** The first render waits this long for the server, so that it does not show a stale count. */
const firstRenderTimeoutMs = 2000;

const mainElement = requireElement("screen", HTMLElement);
const dialogElement = requireElement("dialog", HTMLDialogElement);

function localizeHeader(): void {
  Object.assign(document.documentElement, { lang: getText("lang"), dir: getText("dir") });
  document.title = getText("page_title");
  requireElement("tagline", HTMLElement).textContent = getText("page_tagline");
  const navigation = requireElement("pages", HTMLElement);
  navigation.ariaLabel = getText("page_navigation");
  for (const link of navigation.children) {
    link.textContent = getText(`page_${link.textContent.toLowerCase()}` as TextKey);
  }
}

function renderPage(context: PageContext): void {
  const { screen, dialog } = context.view;
  const previousScreen = document.body.dataset.screen;
  document.body.dataset.screen = screen;
  render(html`${renderNotices(context)}${screenRenderers[screen](context)}`, mainElement);
  render(renderDialog(context), dialogElement);
  if (dialog && !dialogElement.open) dialogElement.showModal();
  if (!dialog && dialogElement.open) dialogElement.close();
  if (previousScreen && previousScreen !== screen) {
    mainElement.querySelector("h2")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  scrollToCurrentWord();
  focusNewTranscriptionField();
  doubleTapGuard.update();
}

function scrollToCurrentWord(): void {
  mainElement.querySelector("mark")?.scrollIntoView({ block: "nearest" });
}

let focusedField: HTMLElement | null = null;

function focusNewTranscriptionField(): void {
  const field = document.getElementById(transcriptionFieldId);
  if (field !== focusedField) field?.focus({ preventScroll: true });
  focusedField = field;
}

function cacheForOfflineUse({ preferences, study, studyController }: PageContext): void {
  const conditionLanguages = study.design?.conditions.map(({ language }) => language);
  const languages = conditionLanguages ?? [preferences.current.language];
  // Caching the decoder earlier would compete with the keyboard's own downloads.
  const keyboard = studyController?.activeCondition?.keyboard;
  const hasDecoder = keyboard instanceof TranscriptionKeyboard && keyboard.isReady;
  cacheDonationPage(siteRoot.href, languages, hasDecoder ? languages : []);
}

function renderLoadError(error: unknown): void {
  const message = error instanceof LocalizedError ? error.message : getText("load_failed");
  const retryButton = renderButton("load_retry", () => location.reload());
  const content = html`${renderError(message)}${retryButton}`;
  render(html`<section class="content-column">${content}</section>`, mainElement);
}

/** Protects unsaved changes when the page is hidden, closed or restored. */
function addLifecycleListeners({ donation, store }: Pick<PageContext, "donation" | "store">): void {
  addEventListener("beforeunload", (event) => {
    if (donation.unsentCount > 0 && store.hasUnsavedChanges) event.preventDefault();
  });
  // iOS never fires `beforeunload`, and may discard a hidden page without any further event.
  document.addEventListener("visibilitychange", () => store.retryFailedWrites());
  addEventListener("pagehide", () => store.retryFailedWrites());
  // A page restored from the back/forward cache has missed the broadcasts of other tabs.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted && !store.hasUnsavedChanges) location.reload();
  });
}

async function startPage(context: PageContext): Promise<void> {
  const { captureController, donation, donorController, view } = context;
  const timeout = new Promise((resolve) => setTimeout(resolve, firstRenderTimeoutMs));
  const loadings = [donorController.refreshInitialScreen(), context.wordListController.loadLists()];
  await Promise.race([Promise.all(loadings), timeout]);
  const backNavigation = new BackNavigation(context);
  let isRenderScheduled = false;
  const scheduleRender = () => {
    if (isRenderScheduled) return;
    isRenderScheduled = true;
    queueMicrotask(() => {
      isRenderScheduled = false;
      renderPage(context);
      backNavigation.update();
      // Nothing may be stored before consent, including the page's own files.
      if (donation.donor) cacheForOfflineUse(context);
    });
  };
  view.addEventListener("change", scheduleRender);
  layoutStore.addEventListener("change", () => {
    if (view.screen === "setup") captureController.updateKeyboard();
  });
  dialogElement.onclose = () => !dialogElement.open && view.dialog && view.closeDialog();
  addEventListener("resize", scrollToCurrentWord);
  addLifecycleListeners(context);
  scheduleRender();
  await new LayoutLinkController(context).openLink();
}

// The database name includes the site's path, because one origin may serve several studies.
const store = new RecordStore(`anyswipe.donation:${siteRoot.pathname}`);
await store.load();
const documents = await StudyDocumentCache.open(store).catch((error) => {
  // The cached release may be too old for this study's format version.
  if (error instanceof LocalizedError) activateUpdates(siteRoot.href);
  renderLoadError(error);
});
if (documents) setStudyTexts(documents.consent.texts);
localizeHeader();
if (documents) startPage(createPageContext(store, documents));
