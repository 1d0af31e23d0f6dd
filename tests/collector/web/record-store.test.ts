import assert from "node:assert/strict";
import { test } from "node:test";
import { RecordStore } from "../../../collector/web/storage/record-store.ts";

test("a store that failed to load does not broadcast its writes to other tabs", async (t) => {
  const broadcasts: unknown[] = [];
  class FakeChannel {
    postMessage = (changes: unknown) => broadcasts.push(changes);
  }
  t.mock.property(globalThis, "BroadcastChannel", FakeChannel as never);

  const store = new RecordStore("donation");
  await store.write([["first", 1]]);
  await store.load(); // Fails, because Node has no IndexedDB.
  await store.write([["donor", "a new receipt"]]);
  assert.deepEqual(broadcasts, [[["first", 1]]]);
  assert.equal(store.get("donor"), "a new receipt");
});
