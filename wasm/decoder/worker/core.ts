import type { Layout as CoreLayout, Handle, Shared } from "anyswipe:core";
import type { Layout } from "../types.ts";

/** Throws `result` if the core returned an Error, and otherwise returns it. */
export function unwrapResult<T>(result: T | Error): T {
  if (result instanceof Error) throw result;
  return result;
}

/** Passes the handle that the core returned to `callback`, and then deletes it. */
export function withHandle<H extends Handle, T>(result: H | Error, callback: (handle: H) => T): T {
  const handle = unwrapResult(result);
  try {
    return callback(handle);
  } finally {
    handle.delete();
  }
}

export function toPlainLayout(layout: CoreLayout): Layout {
  return {
    ...JSON.parse(layout.json()),
    pitch: layout.pitch(),
    defaultAspect: layout.defaultAspect(),
  };
}

export function readLayout(core: Shared, json: string): Layout {
  return withHandle(core.readLayout(json), toPlainLayout);
}
