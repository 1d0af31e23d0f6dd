// The review screen, where the donor removes, redoes or approves the drafts.
import type { Layout } from "anyswipe";
import { html, svg } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { when } from "lit-html/directives/when.js";
import type { CaptureController } from "../capture/capture-controller.ts";
import type { PageContext } from "../page-context.ts";
import { getTaskWord, type PendingSwipe } from "../storage/donation.ts";
import { getText } from "../texts.ts";
import { renderButton, renderHeading } from "./components.ts";

type Props = Pick<
  PageContext,
  "study" | "donation" | "view" | "captureController" | "deliveryController"
>;

/** Draws the path on the keyboard that it was recorded on, with a dot at its first point. */
function renderSwipePath({ session: { layout, board }, swipe: { data }, task }: PendingSwipe) {
  const { width, height } = board;
  const renderKeyCap = ({ letter, cx, cy, rx, ry }: Layout["keys"][number]) => svg`
    <rect x=${(cx - 0.92 * rx) * width} y=${(cy - 0.92 * ry) * height}
      width=${1.84 * rx * width} height=${1.84 * ry * height} rx=${width / 70} />
    <text x=${cx * width} y=${cy * height}
      font-size=${1.2 * Math.min(rx * width, ry * height)}>${letter}</text>`;
  const path = data.map(({ x, y }) => [x * width, y * height]);
  const [x, y] = path[0] ?? [];
  return html`<svg viewBox="0 0 ${width} ${height}" role="img"
    aria-label=${getText("review_path", { word: getTaskWord(task) })}>
    ${layout.keys.map(renderKeyCap)}
    <polyline points=${path.join(" ")} />
    <circle cx=${x} cy=${y} r=${width / 45} />
  </svg>`;
}

function renderSwipeCard(captureController: CaptureController, pendingSwipe: PendingSwipe) {
  const word = getTaskWord(pendingSwipe.task);
  const canRedo = captureController.canRedo(pendingSwipe);
  const isRemoved = captureController.removedSwipes.has(pendingSwipe.swipe.key);
  const { language } = pendingSwipe.session;
  // A removed card retains its size, so that no card moves, and its button, so that focus stays.
  return html`<li class=${isRemoved ? "card removed" : "card"}>
    ${
      isRemoved
        ? html`<s lang=${language} dir="auto">${word}</s>`
        : html`<h3 lang=${language} dir="auto">${word}</h3>`
    }
    ${renderSwipePath(pendingSwipe)}
    <div>
      ${
        isRemoved
          ? renderButton("capture_undo", () => captureController.restoreSwipe(pendingSwipe), {
              variant: "quiet",
            })
          : renderButton("review_remove", () => captureController.removeSwipe(pendingSwipe), {
              variant: "quiet",
              ariaLabel: getText("review_remove_word", { word }),
            })
      }
      ${when(canRedo && !isRemoved, () =>
        renderButton("review_redo", () => captureController.startCapture(pendingSwipe), {
          variant: "quiet",
          ariaLabel: getText("review_redo_word", { word }),
        }),
      )}
    </div>
  </li>`;
}

export function renderReviewScreen(props: Props) {
  const { captureController, deliveryController, donation, study, view } = props;
  const approveDrafts = () => deliveryController.approveDrafts();
  const drafts = donation.listDrafts();
  const count = drafts.length;
  const swipes = [...drafts, ...captureController.removedSwipes.values()].sort(
    (a, b) => a.swipe.timestamp - b.swipe.timestamp,
  );
  return html`<section class="content-column review">
    ${renderHeading("review_title")}
    <p class="lead">${getText(swipes.length > 0 ? "review_intro" : "review_empty")}</p>
    <ul class="swipes">
      ${repeat(
        swipes,
        ({ swipe }) => swipe.key,
        (pendingSwipe) => renderSwipeCard(captureController, pendingSwipe),
      )}
    </ul>
    <div class="controls equal-width sticky-footer">
      ${
        donation.canDonateMore
          ? renderButton("review_more", () => captureController.startCapture())
          : renderButton("home_title", () => view.show("home"))
      }
      ${renderButton(study.collects ? "review_send" : "review_keep", approveDrafts, {
        variant: "primary",
        disabled: count === 0,
        values: { count },
      })}
    </div>
  </section>`;
}
