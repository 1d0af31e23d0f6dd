import { formatErrorMessage } from "../../../shared/messages.ts";
import { setUpCopyButton } from "../../common/dom/copy-button.ts";
import { requireElement, showError } from "../../common/dom/elements.ts";
import { getLayoutTitle } from "../../common/layouts/layout-file.ts";
import { importLayout } from "../../common/layouts/layout-import.ts";
import { createLinkFragment, isLayoutLink } from "../../common/layouts/layout-link.ts";
import { layoutStore } from "../../common/layouts/layout-store.ts";
import { showNotification } from "../notification.ts";
import type { Studio } from "../studio.ts";

const getPageUrl = () => location.href.replace(/#.*/, "");

async function openLink(studio: Studio): Promise<void> {
  const { hash } = location;
  if (!isLayoutLink(hash)) return;
  try {
    const { layout } = await importLayout(studio.tools, hash);
    if (hash !== location.hash) return;
    showError("");
    await studio.saveAndOpen(layout);
    // Remove the link from the URL, or a reload would reopen the unedited layout. If the layout
    // could not be stored, keep the link, which is then its only persistent copy.
    const isStored = layoutStore.isStored(studio.layoutId);
    if (isStored) history.replaceState(null, "", getPageUrl());
    const outcome = isStored ? "and is now among your layouts" : "but could not be saved here";
    showNotification(`“${getLayoutTitle(studio.layout)}” came by link, ${outcome}.`);
  } catch (error) {
    showError(formatErrorMessage(error));
  }
}

/** Sets up the Share dialog, and opens any layout link in the page's URL. */
export function setUpSharing(studio: Studio): void {
  const linkInput = requireElement("share-link", HTMLInputElement);
  setUpCopyButton(requireElement("copy-link", HTMLButtonElement), linkInput);
  linkInput.onclick = () => linkInput.select();
  requireElement("open-share", HTMLButtonElement).onclick = async () => {
    linkInput.value = getPageUrl() + (await createLinkFragment(studio.portableLayout));
    requireElement("share", HTMLDialogElement).showModal();
  };
  addEventListener("hashchange", () => openLink(studio));
  openLink(studio);
}
