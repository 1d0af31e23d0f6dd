import type { Module } from "anyswipe:tools";
import type { Bytes } from "../../assets/types.ts";
import { unwrapResult } from "../../decoder/worker/core.ts";
import { sendHeartbeat } from "../../rpc/serve-rpc.ts";

/** How long reading or building a lexicon may block the worker without reporting progress. */
export const lexiconTimeoutMs = 120_000;

/** Builds a binary lexicon, and posts the completed fraction to the channel `channelName`. */
export function buildLexicon(
  module: Module,
  text: Bytes,
  language: string,
  channelName: string,
): Bytes {
  const channel = new BroadcastChannel(channelName);
  const reportProgress = (fraction: number) => {
    sendHeartbeat(lexiconTimeoutMs);
    channel.postMessage(fraction);
  };
  try {
    return unwrapResult(module.buildLexicon(text, language, reportProgress));
  } finally {
    channel.close();
  }
}
