import type { Composer } from "./composer.ts";

export type DragKind = "caret" | "deletion";

export interface SteppedDrag {
  /** Graphemes to the right of the caret's initial position, or words before the caret. */
  setStepCount(stepCount: number): void;
  commit(): void;
  /** Restores the initial selection. */
  cancel(): void;
}

/** Returns a drag whose effects wait in the input queue, behind swipes that are being decoded. */
export function createQueuedDrag(
  createDrag: (composer: Composer) => SteppedDrag,
  enqueueInput: (work: (composer: Composer) => void) => void,
): SteppedDrag {
  let target: { composer: Composer; drag: SteppedDrag } | undefined;
  let lastStepCount = 0;
  const enqueueCall = (call: (drag: SteppedDrag) => void) =>
    enqueueInput((composer) => {
      target ??= { composer, drag: createDrag(composer) };
      // The page may attach the keyboard to another field during the drag.
      if (target.composer === composer) call(target.drag);
    });
  return {
    setStepCount(stepCount) {
      if (stepCount === lastStepCount) return;
      lastStepCount = stepCount;
      enqueueCall((drag) => drag.setStepCount(stepCount));
    },
    commit: () => enqueueCall((drag) => drag.commit()),
    cancel: () => enqueueCall((drag) => drag.cancel()),
  };
}
