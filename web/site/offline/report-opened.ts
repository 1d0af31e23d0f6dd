import type { OpenedMessage } from "./protocol.ts";

const release = document.querySelector<HTMLMetaElement>("meta[name=release]")?.content ?? "";

/** Asks `worker` to cache `languages` and the study. Resolves to whether `languages` are cached. */
export function reportOpened(
  worker: ServiceWorker,
  languages: string[],
  promptLanguages = languages,
): Promise<boolean> {
  const { port1, port2 } = new MessageChannel();
  const message: OpenedMessage = { type: "opened", release, languages, promptLanguages };
  worker.postMessage(message, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}
