import type { Point } from "anyswipe";
import { protocolVersion, type Upload } from "../protocol.ts";
import type { PendingRecord } from "../storage/donation.ts";

const maxBatchRecordCount = 50;
/** A point takes under 100 bytes of JSON, so a batch stays below the 2 MB request limit. */
const maxBatchPointCount = 10_000;
const defaultSamplingHz = 60;

function listPaths(record: PendingRecord): Point[][] {
  return "swipe" in record ? [record.swipe.data] : record.trial.events.map(({ data = [] }) => data);
}

/** Splits `records` into batches that each belong to one session and fit in one request. */
export function splitIntoBatches(records: PendingRecord[]): PendingRecord[][] {
  const batches: PendingRecord[][] = [];
  const openBatches = new Map<string, { batch: PendingRecord[]; pointCount: number }>();
  for (const record of records) {
    const pointCount = listPaths(record).flat().length;
    let openBatch = openBatches.get(record.session.key);
    if (
      !openBatch ||
      openBatch.batch.length === maxBatchRecordCount ||
      openBatch.pointCount + pointCount > maxBatchPointCount
    ) {
      openBatch = { batch: [], pointCount: 0 };
      openBatches.set(record.session.key, openBatch);
      batches.push(openBatch.batch);
    }
    openBatch.batch.push(record);
    openBatch.pointCount += pointCount;
  }
  return batches;
}

/** Uses the median sample interval, which pauses do not affect. Taps are too short to count. */
function estimateSamplingHz(batch: PendingRecord[]): number {
  const intervalsMs = batch
    .flatMap(listPaths)
    .filter((path) => path.length > 3)
    .flatMap((path) => path.map(({ t }, i) => t - (path[i - 1]?.t ?? t)))
    .filter((interval) => interval > 0)
    .sort((a, b) => a - b);
  const medianIntervalMs = intervalsMs[intervalsMs.length >> 1];
  return medianIntervalMs
    ? Math.min(Math.max(Math.round(1000 / medianIntervalMs), 30), 240)
    : defaultSamplingHz;
}

export function createUpload(batch: PendingRecord[]): Upload {
  const { session } = batch[0] as PendingRecord;
  const trials = batch.flatMap((record) => ("trial" in record ? [record.trial] : []));
  return {
    version: protocolVersion,
    session: { ...session, sampling_hz: estimateSamplingHz(batch) },
    swipes: batch.flatMap((record) => ("swipe" in record ? [record.swipe] : [])),
    ...(trials.length > 0 && { trials }),
  };
}
