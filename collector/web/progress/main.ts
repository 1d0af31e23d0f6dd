import { requireElement } from "../../../web/site/common/dom/elements.ts";
import { showProgress } from "./progress.ts";

showProgress(requireElement("progress", HTMLElement));
