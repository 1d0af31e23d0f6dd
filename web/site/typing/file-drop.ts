import { maxLayoutBytes } from "../../shared/limits.ts";
import { setUpDropTarget } from "../common/dom/drop-target.ts";
import { requireElement, showError } from "../common/dom/elements.ts";
import type { FileButton } from "../common/dom/file-button.ts";
import { looksLikeBackup } from "./backup/backup-file.ts";

type FileKind = "wordList" | "model" | "backup" | "layout";

async function classifyFile(file: File): Promise<FileKind> {
  if (/\.onnx(\.gz)?$/i.test(file.name)) return "model";
  if (/\.(ya?ml|xml)$/i.test(file.name)) return "layout";
  if (!/\.json$/i.test(file.name)) return "wordList";
  return file.size > maxLayoutBytes || looksLikeBackup(await file.text()) ? "backup" : "layout";
}

/** Routes a file dropped on the page to the button for its kind, or to `openLayout`. */
export function setUpFileDrop(
  buttons: Record<Exclude<FileKind, "layout">, FileButton>,
  openLayout: (file: File) => Promise<void>,
): void {
  const notes = requireElement("notes", HTMLElement);

  async function handleFile(file: File): Promise<void> {
    const kind = await classifyFile(file);
    if (kind === "layout") return openLayout(file);
    const { message, failed } = await buttons[kind].submitFile(file, (progress) => {
      notes.textContent = progress;
    });
    notes.textContent = failed ? "" : message;
    if (failed) showError(message);
  }

  setUpDropTarget(async (files) => {
    showError("");
    for (const file of files) await handleFile(file);
  });
}
