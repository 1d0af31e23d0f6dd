import assert from "node:assert/strict";
import { test } from "node:test";
import { pages } from "../../docs/manual.ts";
import { serveFormPage } from "../../support/form-page.ts";

const openPage = await serveFormPage();

const reference = pages.find(({ path }) => path === "docs/reference/keyboard.md")?.text ?? "";
const colorSection = reference.slice(reference.indexOf("### Colors"));
const properties = [...new Set(colorSection.match(/--anyswipe-[a-z-]+/g))];

/** For each kind of label: its selector, its surface's pseudo-element, and its pair of properties. */
const labelKinds = [
  ["[data-letter=q]", "::before", "key"],
  ["[data-action=symbols]", "::before", "function-key"],
  ["[data-action=enter]", "::before", "accent"],
  ["[data-letter=w].pressed", "::before", ""],
  [".toolbar-key", "", "function-key"],
  [".suggestion[aria-pressed=false]", "", "suggestion"],
  [".suggestion[aria-pressed=true]", "", ""],
  [".status", "", ""],
  [".variants", "", "key"],
] as const;

type Theme = Record<string, string>;

/** Runs in the page. Returns, for each theme, each kind of label's WCAG contrast and colors. */
async function measureThemes([themes, kinds]: [Theme[], typeof labelKinds]) {
  const keyboard = document.querySelector("swipe-keyboard") as HTMLElement;
  const root = keyboard.shadowRoot as ShadowRoot;
  const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("no 2D context");
  const pixelCache = new Map<string, number[]>();
  const paintColors = (...colors: string[]) => {
    const cacheKey = colors.join();
    const cachedPixel = pixelCache.get(cacheKey);
    if (cachedPixel) return cachedPixel;
    for (const color of colors) Object.assign(context, { fillStyle: color }).fillRect(0, 0, 1, 1);
    const pixel = [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    pixelCache.set(cacheKey, pixel);
    return pixel;
  };
  const computeLuminance = (channels: number[]) =>
    channels
      .map((value) => (value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4))
      .reduce((sum, value, i) => sum + value * ([0.2126, 0.7152, 0.0722][i] ?? 0), 0.05);
  root.querySelector("[data-letter=w]")?.classList.add("pressed");
  // Each theme recalculates the style of every element, so the unmeasured keys are removed.
  const labels = kinds.map(([selector]) => root.querySelector(selector));
  for (const key of root.querySelectorAll(".key, .suggestion"))
    if (!labels.includes(key)) key.remove();
  return themes.map((theme) => {
    keyboard.removeAttribute("style");
    for (const [name, value] of Object.entries(theme)) keyboard.style.setProperty(name, value);
    // Saves waiting two frames for each theme. Another subtest covers the real event.
    root.querySelector(".color-probe")?.dispatchEvent(new Event("transitionrun"));
    const board = ["#fff", getComputedStyle(keyboard).backgroundColor];
    return kinds.map(([selector, pseudoElement]) => {
      const label = root.querySelector(selector) as Element;
      const layers = [...board, getComputedStyle(label, pseudoElement).backgroundColor];
      const surface = paintColors(...layers);
      const text = paintColors(...layers, getComputedStyle(label).color);
      const ratio = computeLuminance(text) / computeLuminance(surface);
      return { contrast: Math.max(ratio, 1 / ratio), surface, text };
    });
  });
}

test("colors", async (t) => {
  const { keyboardPage, page, keyboard, runWithBody, tapField, expectResult } = await openPage(t);
  await page.emulateMedia({ reducedMotion: "reduce" });
  const html =
    '<style>html { background: #fff }</style><input id="a"><swipe-keyboard dock></swipe-keyboard>';
  const measure = async (themes: Theme[]) => {
    await tapField("#a");
    await keyboardPage.swipe("hello");
    await page.locator(".suggestion[aria-pressed=false]").first().waitFor();
    return page.evaluate(measureThemes, [themes, labelKinds] as [Theme[], typeof labelKinds]);
  };

  await runWithBody("no subset of the documented properties hides a label", html, async () => {
    assert.equal(properties.length, 10);
    const colors = [
      "#fff",
      "#000",
      "#777",
      "gold",
      "navy",
      "oklch(0.6 0.2 30)",
      "#0008",
      "transparent",
    ];
    let seed = 1;
    const sampleIndex = (count: number) => {
      seed = (seed * 48271) % 2147483647;
      return seed % count;
    };
    const createTheme = (
      subset: string[],
      getColor: (name: string) => string | undefined,
    ): Theme => ({
      "color-scheme": sampleIndex(2) ? "dark" : "light",
      ...Object.fromEntries(subset.map((name) => [name, getColor(name)])),
    });
    // A text color is opaque. All properties of a subset are equal in half of the themes.
    const sampleColor = (name: string) => colors[sampleIndex(name.endsWith("text") ? 6 : 8)];
    const themes = Array.from({ length: 2 ** properties.length }, (_, mask) => {
      const sharedColor = sampleIndex(2) ? sampleColor("text") : undefined;
      const subset = properties.filter((_, bit) => mask & (1 << bit));
      return createTheme(subset, (name) => sharedColor ?? sampleColor(name));
    });
    for (const name of properties)
      for (const color of colors.slice(0, 6)) themes.push(createTheme([name], () => color));

    const failures = (await measure(themes)).flatMap((labels, index) => {
      const theme = themes[index] as Theme;
      return labelKinds.flatMap(([selector, , pair], kind) => {
        const isPairSpecified = theme[`--anyswipe-${pair}`] && theme[`--anyswipe-${pair}-text`];
        const { contrast = 0 } = labels[kind] ?? {};
        // 3 is WCAG's minimum for large text; the canvas rounds to 8 bits.
        return isPairSpecified || contrast > 2.95 ? [] : [{ selector, contrast, theme }];
      });
    });
    assert.deepEqual(failures.slice(0, 3), []);
  });

  await runWithBody("each pair of properties is used as it is", html, async () => {
    const theme = Object.fromEntries(
      labelKinds.flatMap(([, , pair]) => [
        [`--anyswipe-${pair}`, `rgb(${pair.length} 1 2)`],
        [`--anyswipe-${pair}-text`, `rgb(${pair.length} 3 4)`],
      ]),
    );
    const [labels = []] = await measure([theme]);
    for (const [index, [, , pair]] of labelKinds.entries()) {
      const { surface, text } = labels[index] ?? {};
      if (pair)
        assert.deepEqual(
          [surface, text],
          [
            [pair.length, 1, 2],
            [pair.length, 3, 4],
          ],
        );
    }
  });

  await runWithBody("a change of an inherited property is detected", html, async () => {
    await tapField("#a");
    const getKeyTextColor = () =>
      keyboard.locator("[data-letter=q]").evaluate((key) => getComputedStyle(key).color);
    for (const [keyColor, expected] of [
      ["black", "rgb(255, 255, 255)"],
      ["", "rgb(28, 27, 41)"],
    ] as const) {
      await page.evaluate(
        (color) => document.body.style.setProperty("--anyswipe-key", color),
        keyColor,
      );
      await expectResult(getKeyTextColor, expected);
    }
  });
});
