import type { Exported, ExportFormat } from "anyswipe/tools";
import { html, render } from "lit-html";
import { formatErrorMessage } from "../../../shared/messages.ts";
import { setUpCopyButton } from "../../common/dom/copy-button.ts";
import { downloadTextFile } from "../../common/dom/download.ts";
import { requireElement } from "../../common/dom/elements.ts";
import { getLayoutTitle } from "../../common/layouts/layout-file.ts";
import type { Studio } from "../studio.ts";

export function setUpExport(studio: Studio): void {
  const format = requireElement("export-format", HTMLSelectElement);
  const textArea = requireElement("export-text", HTMLTextAreaElement);
  const copyButton = requireElement("copy-export", HTMLButtonElement);
  const downloadButton = requireElement("download", HTMLButtonElement);
  let latestRequestId = 0;

  function showResult(exported: Exported | undefined, errorMessage = ""): void {
    textArea.value = exported?.text ?? "";
    const notes = exported?.notes.map((note) => html`<li>${note}</li>`);
    render(notes, requireElement("export-notes", HTMLElement));
    requireElement("export-problem", HTMLElement).textContent = errorMessage;
    copyButton.disabled = !exported;
    downloadButton.disabled = !exported;
    downloadButton.onclick = () => {
      if (exported)
        downloadTextFile(exported.text, getLayoutTitle(studio.layout), exported.extension);
    };
  }

  async function updateExport(): Promise<void> {
    const requestId = ++latestRequestId;
    showResult(undefined);
    try {
      const exported = await studio.tools.exportLayout(
        studio.portableLayout,
        format.value as ExportFormat,
      );
      if (requestId === latestRequestId) showResult(exported);
    } catch (error) {
      if (requestId === latestRequestId) showResult(undefined, formatErrorMessage(error));
    }
  }

  setUpCopyButton(copyButton, textArea);
  format.onchange = updateExport;
  requireElement("open-export", HTMLButtonElement).onclick = () => {
    updateExport();
    requireElement("export", HTMLDialogElement).showModal();
  };
}
