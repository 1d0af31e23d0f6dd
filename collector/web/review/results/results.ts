// The response of GET api/review/results, and the metrics that it reports.
import type { Figures } from "../../protocol.ts";

/** A mean over participants, with its 95% interval. The bounds are null below 2 participants. */
export interface Interval {
  participants: number;
  mean: number | null;
  low: number | null;
  high: number | null;
}

export type Intervals = Record<keyof Figures, Interval>;

export interface ParticipantResults {
  participant: string;
  order: number;
  conditions: (Figures & { condition: number; phrases: number; flagged_phrases: number })[];
}

export interface StudyResults {
  design: string;
  task: "donation" | "transcription";
  conditions: string[];
  blocks: number;
  phrases: number;
  orders: { conditions: number[]; participants: number }[];
  participants: ParticipantResults[];
  summary: (Intervals & { condition: number; blocks: (Intervals & { block: number })[] })[];
  /** Each holds `condition` minus `baseline`, within participants. */
  comparisons: (Intervals & { baseline: number; condition: number })[];
}

export interface Metric {
  name: keyof Figures;
  title: string;
  /** The factor from the API's value to the displayed one. */
  displayScale: number;
  unit: string;
  differenceUnit: string;
}

const errorRateFields = { displayScale: 100, unit: "%", differenceUnit: " points" };
const speed: Metric = {
  name: "words_per_minute",
  title: "Words a minute",
  displayScale: 1,
  unit: "",
  differenceUnit: "",
};

/** The donation task has no decoder, and so no errors. */
export function listMetrics({ task }: StudyResults): [Metric, ...Metric[]] {
  if (task === "donation") return [speed];
  return [
    speed,
    { name: "corrected_error_rate", title: "Corrected errors", ...errorRateFields },
    { name: "uncorrected_error_rate", title: "Uncorrected errors", ...errorRateFields },
  ];
}

function formatDecimal(value: number, signDisplay: "negative" | "exceptZero"): string {
  const options = { minimumFractionDigits: 1, maximumFractionDigits: 1, signDisplay };
  return value.toLocaleString("en", options).replace("-", "−");
}

export function formatValue(value: number | null, { displayScale, unit }: Metric): string {
  return value === null ? "–" : formatDecimal(value * displayScale, "negative") + unit;
}

export function formatDifference(value: number | null, metric: Metric): string {
  if (value === null) return "–";
  return formatDecimal(value * metric.displayScale, "exceptZero") + metric.differenceUnit;
}

/** For example "28.1 to 33.4", or "" without bounds. */
export function formatBounds({ low, high }: Interval, { displayScale }: Metric): string {
  if (low === null || high === null) return "";
  return [low, high].map((bound) => formatDecimal(bound * displayScale, "negative")).join(" to ");
}
