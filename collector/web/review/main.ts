import { requireElement } from "../../../web/site/common/dom/elements.ts";
import { showReview } from "./review.ts";

showReview(requireElement("review", HTMLElement));
