import { nothing, svg } from "lit-html";
import { iconPaths } from "../../../shared/board/board-view.ts";
import { getKeyText } from "../../../shared/board/keys.ts";
import { type EditableKey, type EditableLayout, getKeyName } from "./editable-layout.ts";

/** The board's width in SVG units. */
export const svgWidth = 1000;

/** A key's rectangle in SVG units. `size` scales its label and its corner radius. */
export function getSvgRect({ aspect, pitch }: EditableLayout, { cx, cy, rx, ry }: EditableKey) {
  const height = svgWidth / aspect;
  const [w, h] = [2 * rx * svgWidth, 2 * ry * height];
  const size = Math.min(w, h, pitch.x * svgWidth, pitch.y * height, 120);
  return { x: (cx - rx) * svgWidth, y: (cy - ry) * height, w, h, size };
}

export function renderKeyCap(board: EditableLayout, key: EditableKey) {
  const { x, y, w, h, size } = getSvgRect(board, key);
  const [cx, cy, inset] = [x + w / 2, y + h / 2, 0.05 * size];
  const iconPath = "action" in key ? iconPaths.get(key.action) : undefined;
  const text = getKeyText(key) ?? getKeyName(key);
  const fontSize = Math.min(0.5 * size, (1.5 * w) / [...text].length);
  const label = iconPath
    ? svg`<path d=${iconPath} transform="translate(${cx} ${cy}) scale(${size / 42}) translate(-12 -12)"></path>`
    : svg`<text x=${cx} y=${cy} font-size=${fontSize}>${text}</text>`;
  const secondaryLetters = "also" in key ? [...(key.also ?? "")] : [];
  const also =
    secondaryLetters.length > 4
      ? `${secondaryLetters.slice(0, 3).join("")}…`
      : secondaryLetters.join("");
  return svg`
    <rect class="hit-area" x=${x} y=${y} width=${w} height=${h}></rect>
    <rect class="keycap" x=${x + inset} y=${y + inset} width=${w - 2 * inset} height=${h - 2 * inset}
      rx=${0.13 * size}></rect>
    ${label}
    <text class="also" x=${x + w - 3 * inset} y=${y + 0.22 * size} font-size=${0.22 * size}>${also}</text>
    ${key.isPinned ? svg`<circle class="pin" cx=${x + 0.2 * size} cy=${y + h - 0.2 * size} r=${0.08 * size}></circle>` : nothing}`;
}
