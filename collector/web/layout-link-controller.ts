import { type Layout, readLayout } from "anyswipe";
import { getLayoutTitle } from "../../web/site/common/layouts/layout-file.ts";
import { isLayoutLink, readLayoutLink } from "../../web/site/common/layouts/layout-link.ts";
import type { PageContext } from "./page-context.ts";
import { getText, LocalizedError } from "./texts.ts";

type Dependencies = Pick<PageContext, "study" | "donation" | "preferences" | "view">;

/**
 * Selects the layout of a share link in the page's URL. Nothing may be stored before consent, so
 * the link stays in the URL until then.
 */
export class LayoutLinkController {
  readonly #context: Dependencies;
  #openedHash = "";
  #pendingLayout: Layout | undefined;

  constructor(context: Dependencies) {
    this.#context = context;
    context.view.addEventListener("navigate", () => queueMicrotask(() => this.#applyLayout()));
    addEventListener("hashchange", () => this.openLink());
  }

  async openLink(): Promise<void> {
    const { hash } = location;
    // Back can return to a history entry that still has the link.
    if (!isLayoutLink(hash) || hash === this.#openedHash) return;
    this.#openedHash = hash;
    try {
      this.#pendingLayout = await readLayout(await readLayoutLink(hash));
    } catch {
      return this.#context.view.showError(new LocalizedError(getText("setup_bad_link")));
    }
    this.#applyLayout();
  }

  #applyLayout(): void {
    const { donation, preferences, study, view } = this.#context;
    const layout = this.#pendingLayout;
    if (!layout || !donation.hasAgreed) return;
    this.#pendingLayout = undefined;
    history.replaceState(history.state, "", location.pathname + location.search);
    if (study.design || !preferences.selectLinkedLayout(layout))
      view.showStatus(getText("setup_link_not_offered", { title: getLayoutTitle(layout) }));
    else if (donation.canDonateMore) view.show("setup");
  }
}
