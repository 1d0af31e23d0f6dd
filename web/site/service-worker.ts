// Serves the files of one release from its cache. Other requests, such as api/, are not
// intercepted.

import { StudyCache } from "../../collector/web/study-cache.ts";
import {
  documentsPath,
  isHashed,
  isStockRuntimeFile,
  isVerifiedByPackage,
  type Release,
  type ServiceWorkerMessage,
  studyPath,
} from "./offline/protocol.ts";
import { ReleaseCache } from "./offline/release-cache.ts";
import type { FetchEvent, ServiceWorkerScope } from "./offline/scope.d.ts";

declare const self: ServiceWorkerScope;
/** Defined by writePrecacheManifest in build/release.ts. */
declare const RELEASE: Release;

const release = RELEASE;
const root = self.registration.scope;
const releaseCache = new ReleaseCache(release, root);
const studyCache = new StudyCache(root);
const ignoreError = () => {};

/** Deletes other releases' caches, unless another open page or a pending update may need them. */
async function deleteOldCaches(): Promise<void> {
  const otherCacheNames = await releaseCache.listOtherCaches();
  const clients = await self.clients.matchAll({ includeUncontrolled: true, type: "window" });
  const openPageCount = clients.filter(({ url }) => url.startsWith(root)).length;
  const { installing, waiting } = self.registration;
  if (openPageCount <= 1 && !installing && !waiting)
    await releaseCache.deleteCaches(otherCacheNames);
}

async function fetchAndCache(event: FetchEvent, path: string): Promise<Response> {
  // A precached file that is missing may have been corrupt, so the HTTP cache is bypassed too.
  const shouldBypassHttpCache = path in release.checksums && !isStockRuntimeFile(path);
  const response = await fetch(
    event.request,
    shouldBypassHttpCache ? { cache: "reload" } : undefined,
  );
  event.waitUntil(releaseCache.cacheIfValid(path, response.clone()).catch(ignoreError));
  return response;
}

async function fetchCacheFirst(event: FetchEvent, path: string): Promise<Response> {
  // The package requests a reload when one of its files fails its own checksum, so only a reload
  // needs these large files to be hashed here too.
  const isReload = event.request.cache === "reload";
  const shouldVerify = isReload || !isVerifiedByPackage(path);
  const cached = await releaseCache.match(path, shouldVerify).catch(ignoreError);
  if (!cached) return fetchAndCache(event, path);
  // Gzipped files have no checksum in the manifest, so a reload is the only sign of corruption.
  const isReportedCorrupt = isReload && path.endsWith(".gz");
  return isReportedCorrupt ? fetchAndCache(event, path).catch(() => cached) : cached;
}

self.addEventListener("install", (event) => event.waitUntil(releaseCache.precacheRelease()));

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { method, url, mode } = event.request;
  if (method !== "GET" || !url.startsWith(root)) return;
  const path = url.slice(root.length).replace(/(index\.html)?([?#].*)?$/, "");
  if (path === studyPath || path.startsWith(documentsPath)) {
    const isNetworkFirst = path === studyPath || event.request.cache === "reload";
    event.respondWith(
      isNetworkFirst ? studyCache.fetchNetworkFirst(path) : studyCache.fetchCacheFirst(path),
    );
  } else if (isHashed(path) || release.files.includes(path)) {
    event.respondWith(fetchCacheFirst(event, path));
  } else if (mode === "navigate" && release.files.includes(`${path}/`)) {
    event.respondWith(Response.redirect(`${root}${path}/${new URL(url).search}`));
  }
});

self.addEventListener("message", (event) => {
  const message: ServiceWorkerMessage = event.data;
  if (message.type === "take-over") return event.waitUntil(self.skipWaiting());
  const sendReply = async () => {
    const isCached = await releaseCache.cacheLanguages(message.languages).then(
      () => true,
      () => false,
    );
    await releaseCache.copyStockRuntimeFromHttpCache().catch(ignoreError);
    await studyCache.precache(message.promptLanguages ?? message.languages).catch(ignoreError);
    if (message.release === release.id) await deleteOldCaches().catch(ignoreError);
    event.ports[0]?.postMessage(isCached);
  };
  event.waitUntil(sendReply());
});
