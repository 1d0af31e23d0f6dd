import type { StudioContext } from "../studio-context.ts";
import type { TabContent } from "../tabs.ts";
import "./analysis.css";
import "./figures.css";
import { OptimizePanel } from "./optimize/optimize-panel.ts";
import { ScorePanel } from "./score/score-panel.ts";
import { SwipePanel } from "./swipe/swipe-panel.ts";
import { TypingTestPanel } from "./typing-test/test-panel.ts";

/** Creates the panels, in tab order. */
export function createAnalysisPanels(context: StudioContext): TabContent[] {
  return [ScorePanel, SwipePanel, TypingTestPanel, OptimizePanel].map(
    (PanelClass) => new PanelClass(context),
  );
}
