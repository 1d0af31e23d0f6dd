// Renders the app icons from web/site/common/icon.svg. Run it after changing that file. Needs chromium.
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { launchChromium } from "../tests/support/chromium.ts";

const roundedSvg = await readFile(new URL("../web/site/common/icon.svg", import.meta.url), "utf8");
// Operating systems mask these icons, and only the central 80% is guaranteed to be visible.
const maskableSvg = roundedSvg
  .replace(/ rx="\d+"/, "")
  .replace("<path", '<path transform="translate(2.4 2.4) scale(.85)"');
const icons = [
  ["icon-192", 192, roundedSvg],
  ["icon-512", 512, roundedSvg],
  ["maskable-512", 512, maskableSvg],
  ["apple-180", 180, maskableSvg],
] as const;

const browser = await launchChromium();
for (const [name, size, svg] of icons) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  await page.setContent(`<style>body { margin: 0 } svg { display: block }</style>${svg}`);
  const path = fileURLToPath(new URL(`../web/site/public/icons/${name}.png`, import.meta.url));
  await page.screenshot({ path, omitBackground: true });
}
await browser.close();
