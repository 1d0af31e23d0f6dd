import { layouts } from "anyswipe";
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { formatCount, formatLanguage, formatNumber } from "../progress/report-page.ts";
import type { Session } from "./api.ts";
import type { DonorSessions, SessionList } from "./session-list.ts";

/** The sentinel distance of a swipe that cannot be scored. See core/corpus/distance.h. */
const unscoredDistance = 100_000;

const flagTexts = {
  replayed: { label: "Replayed", meaning: "Its swipes copy others" },
  impossible: { label: "Impossible", meaning: "No hand moves like this" },
};

const dateFormat = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export function formatDistance(distance: number | null): string {
  return distance === null || distance >= unscoredDistance ? "not scored" : distance.toFixed(0);
}

export function describeSession({ language, layout, condition, pointer }: Session): string {
  return `${formatLanguage(language)} · ${condition ?? layouts[layout]?.title ?? layout} · ${pointer}`;
}

function isOmittedFromExport({ flag, verdict, donor_excluded, trial_excluded }: Session): boolean {
  if (donor_excluded || trial_excluded) return true;
  return verdict === "clear" ? flag !== null : verdict === "exclude";
}

function renderReviewStatus({ verdict, donor_excluded, trial_excluded }: Session) {
  if (trial_excluded) {
    return html`<span class="badge" title="Given to the trial study, so never exported">Trial</span>`;
  }
  if (donor_excluded || verdict === "exclude") {
    return html`<span class="badge excluded">Excluded</span>`;
  }
  return verdict === "include" ? html`<span class="badge included">Included</span>` : nothing;
}

export function renderBadges(session: Session) {
  const renderFlag = ({ label, meaning }: typeof flagTexts.replayed) =>
    html`<span class="badge flag" title=${meaning}>${label}</span>`;
  return html`${session.flag ? renderFlag(flagTexts[session.flag]) : nothing} ${renderReviewStatus(session)}`;
}

interface TableActions {
  select(sessions: Session[], isSelected: boolean): void;
  replay(session: Session): void;
  setDonorExcluded(sessions: DonorSessions, isExcluded: boolean): void;
}

function renderCheckbox(
  label: string,
  sessions: Session[],
  list: SessionList,
  actions: TableActions,
) {
  const selectedCount = sessions.filter(({ id }) => list.selectedIds.has(id)).length;
  const areAllSelected = selectedCount === sessions.length;
  return html`<label class="checkbox"><input type="checkbox" aria-label=${label}
    .checked=${live(areAllSelected)} .indeterminate=${live(selectedCount > 0 && !areAllSelected)}
    @change=${() => actions.select(sessions, !areAllSelected)}></label>`;
}

function renderSessionRow(session: Session, list: SessionList, actions: TableActions) {
  const { number, swipes, started } = session;
  return html`<tr class=${isOmittedFromExport(session) ? "omitted" : ""}>
    <td>${renderCheckbox(`Select session ${number}`, [session], list, actions)}</td>
    <th scope="row">
      <span class="title">Session ${number} ${renderBadges(session)}</span>
      <span class="note">${describeSession(session)}</span>
      <span class="note narrow">
        ${formatCount(swipes, "swipe")} · distance ${formatDistance(session.mean_distance)}
      </span>
    </th>
    <td class="wide">${dateFormat.format(new Date(started))}</td>
    <td class="number wide">${formatNumber(swipes)}</td>
    <td class="number wide">${formatDistance(session.mean_distance)}</td>
    <td class="number">
      <button type="button" aria-label="Replay session ${number}"
        @click=${() => actions.replay(session)}>Replay</button>
    </td>
  </tr>`;
}

function renderDonor(sessions: DonorSessions, list: SessionList, actions: TableActions) {
  const [{ donor, participant, donor_excluded: isExcluded, donor_sessions: sessionCount }] =
    sessions;
  const listedCountPrefix =
    sessions.length < sessionCount ? `${formatNumber(sessions.length)} of ` : "";
  const label = isExcluded ? "Restore donor" : "Exclude donor";
  return html`<tbody>
    <tr class="donor">
      <th scope="rowgroup" colspan="6">
        <div>
          <span class="title">Donor ${donor}</span>
          <span class="note">
            ${participant ? `${participant} ·` : ""}
            ${isExcluded ? "Excluded" : listedCountPrefix + formatCount(sessionCount, "session")}
          </span>
          <button type="button" class="quiet" aria-label="${label} ${donor}"
            @click=${() => actions.setDonorExcluded(sessions, !isExcluded)}>${label}</button>
        </div>
      </th>
    </tr>
    ${sessions.map((session) => renderSessionRow(session, list, actions))}
  </tbody>`;
}

export function renderSessionTable(list: SessionList, actions: TableActions) {
  return html`<div class="card sessions"><table>
    <thead>
      <tr>
        <td>${renderCheckbox("Select all that are listed", list.sessions, list, actions)}</td>
        <th>${formatCount(list.sessions.length, "session")}, newest first</th>
        <th class="wide" title="To the hour">Started</th>
        <th class="number wide">Swipes</th>
        <th class="number wide" title="How far the swipes are from their words">Mean distance</th>
        <td></td>
      </tr>
    </thead>
    ${list.groupByDonor().map((sessions) => renderDonor(sessions, list, actions))}
  </table></div>`;
}
