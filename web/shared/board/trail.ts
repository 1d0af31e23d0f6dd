import type { Point } from "../../../wasm/decoder/index.ts";
import { createPart } from "./dom.ts";
import { toClientPosition } from "./pointer-path.ts";

/** In client coordinates, so that adding one does not force a reflow. */
interface TrailPoint {
  x: number;
  y: number;
  time: number;
}

const lifetimeMs = 480;
const maxLineWidthPx = 11;

/** Draws the line behind a swipe, which narrows with age. */
export class Trail {
  readonly element = createPart("canvas", "trail");
  readonly #strokes = new Map<object, TrailPoint[]>();
  #isAnimating = false;
  #skipsFrame = false;

  /** `stroke` identifies the gesture. `points` are in layout coordinates, relative to `frame`. */
  extend(stroke: object, points: readonly Point[], frame: DOMRect): void {
    const trailPoints = this.#strokes.get(stroke) ?? [];
    const time = performance.now();
    for (const point of points) trailPoints.push({ ...toClientPosition(point, frame), time });
    this.#strokes.set(stroke, trailPoints);
    if (!this.#isAnimating) requestAnimationFrame(() => this.#paint());
    this.#isAnimating = true;
  }

  /** Skips the next repaint, so that the frame that shows the new word is ready sooner. */
  skipFrame(): void {
    this.#skipsFrame = this.#isAnimating;
  }

  #paint(): void {
    if (this.#skipsFrame) {
      this.#skipsFrame = false;
      requestAnimationFrame(() => this.#paint());
      return;
    }
    const context = this.#clearCanvas();
    const now = performance.now();
    for (const [stroke, trailPoints] of this.#strokes) {
      const firstLiveIndex = trailPoints.findIndex(({ time }) => now - time < lifetimeMs);
      if (firstLiveIndex < 0) {
        this.#strokes.delete(stroke);
      } else if (context) {
        trailPoints.splice(0, firstLiveIndex);
        paintStroke(context, trailPoints, now);
      }
    }
    this.#isAnimating = this.#strokes.size > 0;
    if (this.#isAnimating) requestAnimationFrame(() => this.#paint());
  }

  #clearCanvas(): CanvasRenderingContext2D | null {
    const canvas = this.element;
    const bounds = canvas.getBoundingClientRect();
    const width = Math.round(bounds.width * devicePixelRatio);
    const height = Math.round(bounds.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    const context = canvas.getContext("2d");
    if (!context) return null;
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, bounds.width, bounds.height);
    context.translate(-bounds.left, -bounds.top);
    context.strokeStyle = getComputedStyle(canvas).color;
    context.lineCap = "round";
    return context;
  }
}

/** Draws quadratic curves between midpoints, so that sparse samples look smooth. */
function paintStroke(
  context: CanvasRenderingContext2D,
  trailPoints: readonly TrailPoint[],
  now: number,
): void {
  trailPoints.forEach((current, i) => {
    const previous = trailPoints[i - 1] ?? current;
    const next = trailPoints[i + 1] ?? current;
    context.lineWidth = maxLineWidthPx * (1 - (now - current.time) / lifetimeMs);
    context.beginPath();
    context.moveTo((previous.x + current.x) / 2, (previous.y + current.y) / 2);
    context.quadraticCurveTo(
      current.x,
      current.y,
      (current.x + next.x) / 2,
      (current.y + next.y) / 2,
    );
    context.stroke();
  });
}
