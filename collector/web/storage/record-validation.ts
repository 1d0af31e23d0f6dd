// Checks the structure of stored records, so that a corrupt one is skipped and cannot break the
// page.
import { isLayout } from "../../../web/site/common/layouts/layout-file.ts";
import { isObject, type JsonObject } from "../../../web/site/common/storage/versioned-json.ts";
import { parseReceipt } from "../receipt.ts";

const isString = (value: unknown) => typeof value === "string";
const isObjectWith = (value: unknown, check: (fields: JsonObject) => boolean) =>
  isObject(value) && check(value);
const isArrayOf = (value: unknown, check: (item: unknown) => boolean) =>
  Array.isArray(value) && value.every(check);

/** The stored field `elsewhere` counts the donor's swipes that this device did not send. */
const isDonor = ({ receipt, elsewhere, consents = [], absentConsents = [] }: JsonObject) =>
  isString(receipt) &&
  parseReceipt(receipt) === receipt &&
  Number.isFinite(elsewhere) &&
  [consents, absentConsents].every((versions) => isArrayOf(versions, isString));

const isSwipe = ({ key, data }: JsonObject) => isString(key) && isArrayOf(data, isObject);

const isTranscription = ({ key, events }: JsonObject) =>
  isString(key) &&
  isArrayOf(events, (event) => isObjectWith(event, ({ data = [] }) => isArrayOf(data, isObject)));

const isPendingRecord = ({ stage, task, session, swipe, trial }: JsonObject) =>
  isString(stage) &&
  isObjectWith(task, ({ items, words }) => Array.isArray(items) && isArrayOf(words, isString)) &&
  isObjectWith(session, ({ board }) => isObject(board)) &&
  isObjectWith(session, ({ layout }) =>
    isObjectWith(layout, ({ keys }) => isArrayOf(keys, isObject)),
  ) &&
  (swipe === undefined ? isObjectWith(trial, isTranscription) : isObjectWith(swipe, isSwipe));

/** The stored field `brought` is a layout that was restored with a receipt. */
const isPreferences = ({ answers = {}, brought }: JsonObject) =>
  isObject(answers) && (brought === undefined || isLayout(brought));

const isLayoutTotals = ({ title, ...counts }: JsonObject) =>
  isString(title) && Object.values(counts).every(Number.isFinite);

const isEnrollment = ({ order, familiarity = {} }: JsonObject) =>
  Number.isInteger(order) && isObject(familiarity);

const isFigures = (figures: JsonObject) =>
  Object.values(figures).every((value) => value === null || Number.isFinite(value));

export function isValidRecord(recordKey: string, value: unknown): boolean {
  if (recordKey === "donor") return isObjectWith(value, isDonor);
  if (recordKey === "choices") return isObjectWith(value, isPreferences);
  if (recordKey.startsWith("held/")) return isObjectWith(value, isPendingRecord);
  if (recordKey.startsWith("layout/")) return isObjectWith(value, isLayoutTotals);
  if (recordKey.startsWith("enrollment/")) return isObjectWith(value, isEnrollment);
  if (recordKey.startsWith("completed/")) return isObjectWith(value, isFigures);
  if (recordKey.startsWith("attempts/")) return Number.isInteger(value);
  // A "sent/" record only needs to be an object. StudyDocumentCache verifies the "public/" records.
  return !recordKey.startsWith("sent/") || isObject(value);
}
