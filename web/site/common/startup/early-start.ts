// Runs in every page's head, before the first paint and before the page's modules.

import { syncThemeWithStorage } from "../dom/theme.ts";
import { reportScriptLoadErrors } from "./script-errors.ts";

syncThemeWithStorage();
reportScriptLoadErrors();
