// The public progress page. It shows only counts, and no text supplied by donors.
import { layouts } from "anyswipe";
import { html, nothing, render } from "lit-html";
import {
  formatCount,
  formatLanguage,
  formatNumber,
  isStaticHost,
  renderError,
  siteRoot,
} from "./report-page.ts";
import "./progress.css";

interface ProgressGroup {
  language: string;
  /** Null aggregates all user-made layouts. */
  layout: string | null;
  swipes: number;
  donors: number;
}

interface Progress {
  swipes: number;
  donors: number;
  goal: number | null;
  groups: ProgressGroup[];
}

const refreshIntervalMs = 30_000;

const sumSwipeCounts = (groups: ProgressGroup[]) =>
  groups.reduce((sum, { swipes }) => sum + swipes, 0);

function getLayoutTitle(name: string | null): string {
  return name === null ? "Self-made layouts" : (layouts[name]?.title ?? name);
}

function renderTotal({ swipes, donors, goal }: Progress) {
  const renderGoal = (goalCount: number) => html`
    <progress max=${goalCount} value=${swipes} aria-label="Progress towards the goal"></progress>
    <p class="note">${Math.floor((100 * swipes) / goalCount)}% of the goal of ${formatNumber(goalCount)}</p>`;
  return html`<section class="card">
    <p class="total">
      <strong>${formatNumber(swipes)}</strong> ${swipes === 1 ? "swipe" : "swipes"} from
      ${formatCount(donors, "donor")}
    </p>
    ${goal ? renderGoal(goal) : nothing}
    <a class="primary start" href="../">${swipes ? "Donate swipes" : "Be the first to donate"}</a>
  </section>`;
}

function renderLanguage(language: string, groups: ProgressGroup[], maxSwipeCount: number) {
  const renderRow = ({ layout, swipes, donors }: ProgressGroup) => html`<tr>
    <th scope="row">
      ${getLayoutTitle(layout)}
      <progress max=${maxSwipeCount} value=${swipes} aria-hidden="true"></progress>
    </th>
    <td class="number">${formatNumber(swipes)}</td>
    <td class="number">${formatNumber(donors)}</td>
  </tr>`;
  return html`<section class="card">
    <div class="language">
      <h3>${formatLanguage(language)}</h3>
      <p class="note">${formatCount(sumSwipeCounts(groups), "swipe")}</p>
    </div>
    <table>
      <thead>
        <tr><th>Layout</th><th class="number">Swipes</th><th class="number">Donors</th></tr>
      </thead>
      <tbody>${groups.map(renderRow)}</tbody>
    </table>
  </section>`;
}

function renderProgress(progress: Progress) {
  const groups = progress.groups.toSorted((a, b) => b.swipes - a.swipes);
  const languages = [...new Set(groups.map(({ language }) => language))]
    .map((tag) => ({ tag, languageGroups: groups.filter(({ language }) => language === tag) }))
    .sort((a, b) => sumSwipeCounts(b.languageGroups) - sumSwipeCounts(a.languageGroups));
  return html`
    ${renderTotal(progress)}
    ${languages.map(({ tag, languageGroups }) => renderLanguage(tag, languageGroups, groups[0]?.swipes ?? 1))}
    <p class="note">Withdrawn, flagged and excluded donations are not counted.</p>`;
}

const staticHostNotice = html`<section class="card">
  <p>This copy of the site has no server, so it has no totals to show.</p>
  <p class="note">You can still donate: your swipes are saved as a file, for you to hand over.</p>
  <a class="primary start" href="../">Donate swipes</a>
</section>`;

async function fetchProgress(): Promise<Progress> {
  const response = await fetch(`${siteRoot}api/progress`, {
    cache: "no-cache",
    signal: AbortSignal.timeout(refreshIntervalMs),
  });
  if (!response.ok) throw new Error(`GET api/progress returned HTTP ${response.status}`);
  return response.json();
}

export async function showProgress(main: HTMLElement): Promise<void> {
  const renderPage = (body: unknown, errorMessage = "") =>
    render(html`<h2>The collection so far</h2>${renderError(errorMessage)}${body}`, main);
  let content: unknown = html`<p class="note">Counting…</p>`;
  renderPage(content);
  if (await isStaticHost()) return void renderPage(staticHostNotice);

  content = nothing;
  const refreshProgress = async () => {
    if (document.hidden) return;
    try {
      content = renderProgress(await fetchProgress());
      renderPage(content);
    } catch {
      renderPage(content, "The server is not answering. This page keeps trying.");
    }
  };
  setInterval(refreshProgress, refreshIntervalMs);
  document.addEventListener("visibilitychange", refreshProgress);
  await refreshProgress();
}
