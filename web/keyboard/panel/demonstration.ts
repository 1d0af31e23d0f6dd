import { createSvgElement } from "../../shared/board/dom.ts";
import type { Board } from "../../shared/board/keys.ts";
import { toLowerCase } from "../../shared/casing.ts";

type Position = readonly [number, number];

/** Returns the SVG path of a Catmull-Rom spline through `points`, which resembles a real swipe. */
function createSplinePath(points: readonly Position[]): string {
  const tangentScale = 0.12;
  return points
    .map((to, i) => {
      const from = points[i - 1];
      if (!from) return `M${to}`;
      const [before, after] = [points[i - 2] ?? from, points[i + 1] ?? to];
      const startControl = [
        from[0] + tangentScale * (to[0] - before[0]),
        from[1] + tangentScale * (to[1] - before[1]),
      ];
      const endControl = [
        to[0] - tangentScale * (after[0] - from[0]),
        to[1] - tangentScale * (after[1] - from[1]),
      ];
      return `C${startControl} ${endControl} ${to}`;
    })
    .join("");
}

/** An example swipe drawn over the keys. It is animated by panel.css. */
export class Demonstration {
  readonly element = createSvgElement("svg", {
    class: "demonstration",
    part: "demonstration",
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  });
  /** The displayed word. */
  word = "";

  /** Shows nothing for an empty word, or one that the board cannot spell. */
  show(word: string, { keys, aspect }: Board, language: string): void {
    const findKey = (letter: string) =>
      keys.find((key) => "letter" in key && (key.letter + (key.also ?? "")).includes(letter));
    const letters = toLowerCase(word, language).match(/\p{L}/gu) ?? [];
    const path = letters
      .map((letter) => findKey(letter) ?? findKey(letter.normalize("NFD").charAt(0)))
      .filter((key, i, all) => !key || key !== all[i - 1]);
    const points = path.flatMap((key): Position[] =>
      key ? [[100 * aspect * key.cx, 100 * key.cy]] : [],
    );
    this.word = points.length > 0 && points.length === path.length ? word : "";
    this.element.setAttribute("viewBox", `0 0 ${100 * aspect} 100`);
    this.element.style.setProperty("--unit", String(aspect));
    const strokes = (this.word ? ["stroke", "finger"] : []).map((name) =>
      createSvgElement("path", { class: name, d: createSplinePath(points), pathLength: "100" }),
    );
    this.element.replaceChildren(...strokes);
  }
}
