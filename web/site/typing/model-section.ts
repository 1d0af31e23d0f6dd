import type { SwipeKeyboard } from "anyswipe/keyboard";
import { maxModelBytes } from "../../shared/limits.ts";
import { formatErrorMessage } from "../../shared/messages.ts";
import { askChoice } from "../common/dom/choice-dialog.ts";
import { requireElement } from "../common/dom/elements.ts";
import { FileButton } from "../common/dom/file-button.ts";
import { createRemovableItem } from "../common/dom/removable-item.ts";
import { validateFileSize } from "../common/storage/file-size.ts";
import { fileStore, type UserFile } from "../common/storage/file-store.ts";
import { withTemporaryDecoder } from "./temporary-decoder.ts";

export const modelId = "model";
const maxModelMegabytes = maxModelBytes / 1e6;

export async function findStoredModel(): Promise<UserFile | undefined> {
  return (await fileStore.list()).find(({ id }) => id === modelId);
}

/**
 * Sets up the custom model section. A stored model is replaced only by a valid file, and only after
 * the user confirms.
 */
export function setUpModel(keyboard: SwipeKeyboard): {
  modelButton: FileButton;
  addModel: (file: File) => Promise<void>;
} {
  const list = requireElement("models", HTMLElement);
  const showModelError = (error: unknown) => button.showStatus(formatErrorMessage(error), true);

  async function activateModel(title: string, bytes: ArrayBuffer): Promise<void> {
    list.replaceChildren(
      createRemovableItem(title, "Remove", () => removeModel().catch(showModelError)),
    );
    await keyboard.setModel(bytes);
  }

  async function removeModel(): Promise<void> {
    await fileStore.remove(modelId);
    list.replaceChildren();
    requireElement("add-model", HTMLButtonElement).focus();
    await keyboard.setModel(null);
    button.showStatus("The usual model is back in use.");
  }

  async function addModel(file: File): Promise<void> {
    validateFileSize(file, maxModelMegabytes);
    const bytes = await file.arrayBuffer();
    await withTemporaryDecoder((decoder) => decoder.loadModel(bytes));
    const storedModel = await findStoredModel();
    if (storedModel && !(await fileStore.hasContent(modelId, bytes))) {
      await askChoice(
        "Replace your model?",
        `You already have a different model, “${storedModel.title}”. Replacing it deletes it from this browser.`,
        [
          { label: "Cancel", style: "quiet" },
          { label: "Replace", value: true, style: "erase" },
        ],
      );
    }
    await fileStore.save({ id: modelId, title: file.name }, bytes);
    await activateModel(file.name, bytes);
  }

  const button = new FileButton("add-model", async (file) => {
    await addModel(file);
    return `“${file.name}” now reads your swipes.`;
  });

  findStoredModel()
    .then(async (storedModel) => {
      if (storedModel) await activateModel(storedModel.title, await fileStore.read(modelId));
    })
    .catch(showModelError);
  return { modelButton: button, addModel };
}
