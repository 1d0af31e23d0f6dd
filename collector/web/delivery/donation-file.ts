import { protocolVersion } from "../protocol.ts";
import { computeSha256 } from "../receipt.ts";
import type { PendingRecord } from "../storage/donation.ts";
import type { StudyDocumentCache } from "../storage/study-document-cache.ts";
import { createUpload, splitIntoBatches } from "./batches.ts";

/** An importer of version 1 would drop the fields of a study of layouts. */
const studyFileVersion = 2;

/** The JSON text that `anyswipe corpus import` reads. It includes the consents and prompt sets. */
export async function createDonationFile(
  receipt: string,
  records: PendingRecord[],
  documentCache: StudyDocumentCache,
) {
  const documents: Record<string, string> = {};
  for (const id of new Set(records.flatMap(({ session, task }) => [session.consent, task.set]))) {
    documents[id] = await documentCache.loadDocument(id);
  }
  return JSON.stringify({
    version: records.some(({ session }) => session.study) ? studyFileVersion : protocolVersion,
    kind: "anyswipe-donation",
    donor: computeSha256(receipt),
    documents,
    uploads: splitIntoBatches(records).map(createUpload),
  });
}
