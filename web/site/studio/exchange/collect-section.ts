// The controls that take the studio's layouts to the collector.
import { html } from "lit-html";
import { downloadTextFile } from "../../common/dom/download.ts";
import { getLayoutTitle } from "../../common/layouts/layout-file.ts";
import { createLinkFragment } from "../../common/layouts/layout-link.ts";
import type { LayoutEntry } from "../../common/layouts/layout-store.ts";
import { wordListStore } from "../../common/word-lists/word-list-store.ts";
import type { StudioContext } from "../studio-context.ts";
import { createStudyFile, maxConditionCount } from "./study-file.ts";

/** Why no study can compare `layoutCount` layouts in `language`, or "". */
function describeStudyError(layoutCount: number, language: string): string {
  if (wordListStore.findByLanguage(language))
    return "A study needs a built-in language, because your word list is only in this browser.";
  if (layoutCount < 2) return "To write a study file, add a layout to compare with.";
  if (layoutCount > maxConditionCount)
    return `A study compares at most ${maxConditionCount} layouts. Remove some from the table.`;
  return "";
}

/** `comparedLayouts` are those that are shown beside the open layout. */
export function renderCollectSection(context: StudioContext, comparedLayouts: LayoutEntry[]) {
  const { layout, layoutId, language } = context;
  const entries = [...comparedLayouts, { id: layoutId, title: getLayoutTitle(layout), layout }];
  const studyError = describeStudyError(entries.length, language);
  const openDonationPage = async () =>
    location.assign(`../donate/${await createLinkFragment(context.portableLayout)}`);
  const downloadStudyFile = (event: SubmitEvent) => {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const getField = (name: string) => String(form.get(name)).trim();
    const terms = { operator: getField("operator"), contact: getField("contact") };
    downloadTextFile(createStudyFile(entries, language, terms), "study", ".yaml");
  };
  return html`<section>
    <h2>With real people</h2>
    <div class="buttons">
      <button type="button" @click=${openDonationPage}>Collect swipes on this layout</button>
    </div>
    <p class="secondary-text">
      ${studyError || `A study compares these ${entries.length} layouts by typing speed and errors. It runs only with your name and contact, which its consent shows.`}
    </p>
    <form class="buttons wrapping" ?hidden=${studyError} @submit=${downloadStudyFile}>
      <input class="field" name="operator" aria-label="Study operator" placeholder="Your name or lab">
      <input class="field" name="contact" aria-label="Study contact" placeholder="Your contact address">
      <button>Download a study file</button>
    </form>
  </section>`;
}
