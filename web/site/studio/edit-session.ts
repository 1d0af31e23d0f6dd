import type { Layout } from "anyswipe";
import { loadDraft, saveDraft } from "../common/storage/studio-drafts.ts";
import { listPinnedKeys, resolvePins } from "./pins.ts";

export interface HistoryStep {
  layout: Layout;
  /** Indices into `layout.keys`. */
  pinnedIndices: ReadonlySet<number>;
}

const maxStepCount = 500;

/** One layout's editing state and undo history. It stays in memory while another layout is open. */
export class EditSession {
  /** The id changes once, when the first edit of a built-in layout creates a copy. */
  layoutId: string;
  currentStep: HistoryStep;
  /** Rows that have been typed, but not yet applied. */
  rowsDraft: string | undefined;
  undoStack: HistoryStep[] = [];
  redoStack: HistoryStep[] = [];

  constructor(layoutId: string, layout: Layout) {
    const { pins, rows } = loadDraft(layoutId);
    this.layoutId = layoutId;
    this.currentStep = { layout, pinnedIndices: resolvePins(layout, pins) };
    this.rowsDraft = rows;
  }

  get pinnedKeys() {
    return listPinnedKeys(this.currentStep.layout, this.currentStep.pinnedIndices);
  }

  /** Makes `layout` current as an undoable step. By default the pins follow their letters. */
  pushStep(layout: Layout, pinnedIndices = resolvePins(layout, this.pinnedKeys)): void {
    this.undoStack = [...this.undoStack.slice(1 - maxStepCount), this.currentStep];
    this.redoStack = [];
    this.currentStep = { layout, pinnedIndices };
  }

  /** Undoes or redoes one step. Returns false if there is no step in `direction`. */
  moveInHistory(direction: "undo" | "redo"): boolean {
    const { undoStack, redoStack, currentStep } = this;
    const [from, to] = direction === "undo" ? [undoStack, redoStack] : [redoStack, undoStack];
    const step = from.pop();
    if (!step) return false;
    // Pinning is not an undo step, so `step.pinnedIndices` applies only to letters that reappear.
    const restoredPins = listPinnedKeys(step.layout, step.pinnedIndices).filter(
      ({ letter }) => !currentStep.layout.keys.some((key) => key.letter === letter),
    );
    const pinnedIndices = resolvePins(step.layout, [...this.pinnedKeys, ...restoredPins]);
    to.push(currentStep);
    this.currentStep = { layout: step.layout, pinnedIndices };
    return true;
  }

  saveDraft(): void {
    saveDraft(this.layoutId, { pins: this.pinnedKeys, rows: this.rowsDraft });
  }
}
