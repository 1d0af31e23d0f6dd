// The editing gestures must not fire on recorded swipes, which dwell and miss their first key.
import assert from "node:assert/strict";
import { test } from "node:test";
import { serveEmbeddingPage } from "../../support/embedding-page.ts";
import { loadAllDevSwipes, skipWithoutData } from "../../support/swipes.ts";

const openPage = await serveEmbeddingPage();

/** A `[x, y, t]` for each sample, in layout coordinates. */
type Path = [number, number, number][];

/**
 * Runs in the page. Replays each path as pointer events on a simulated clock, and reports whether it
 * ended as a swipe or as a long press, and whether it opened a menu at any time.
 */
function replayPaths(keyboard: HTMLElement, pathsJson: string) {
  const findPart = (name: string) => keyboard.shadowRoot?.querySelector(name) as HTMLElement;
  const [board, frame, menu] = [findPart(".board"), findPart(".frame"), findPart(".variants")];
  const timers = new Map<number, { time: number; callback: () => void }>();
  let [now, timerId, swipeCount] = [0, 0, 0];
  const original = { setTimeout, clearTimeout, requestAnimationFrame };
  Object.assign(globalThis, {
    setTimeout(callback: () => void, delayMs = 0) {
      timers.set(++timerId, { time: now + delayMs, callback });
      return timerId;
    },
    clearTimeout: (id: number) => timers.delete(id),
    requestAnimationFrame() {}, // skips drawing the trails
    innerWidth,
  });
  // The keys do not move, and a reflow for each event would dominate the run time.
  const frameBox = frame.getBoundingClientRect();
  frame.getBoundingClientRect = () => frameBox;
  keyboard.addEventListener("swipe", () => swipeCount++);

  function dispatchPointer(type: string, samples: Path): void {
    const coalesced = samples.map(([x, y, timeStamp]) => ({
      clientX: frameBox.x + x * frameBox.width,
      clientY: frameBox.y + y * frameBox.height,
      timeStamp,
    }));
    const { timeStamp, ...position } = coalesced.at(-1) as (typeof coalesced)[number];
    now = timeStamp;
    const event = new PointerEvent(type, { ...position, pointerType: "touch", pressure: 1 });
    Object.defineProperty(event, "timeStamp", { value: timeStamp });
    board.dispatchEvent(Object.assign(event, { getCoalescedEvents: () => coalesced }));
  }

  const results = (JSON.parse(pathsJson) as Path[]).map((path) => {
    const previousSwipeCount = swipeCount;
    let hasOpenedMenu = false;
    dispatchPointer("pointerdown", path.slice(0, 1));
    // For speed, all the samples before the next timer are coalesced into one event.
    for (let index = 1; index < path.length;) {
      now = path[index][2];
      for (const [id, { time, callback }] of timers)
        if (time <= now && timers.delete(id)) callback();
      hasOpenedMenu ||= !menu.hidden;
      const deadline = Math.min(...Array.from(timers.values(), ({ time }) => time));
      const samples = path.filter(([, , time], i) => i === index || (i > index && time < deadline));
      dispatchPointer("pointermove", samples);
      index += samples.length;
    }
    const isLongPress = !menu.hidden;
    const isDigitMenu = isLongPress && /\d/.test(menu.textContent);
    dispatchPointer("pointerup", path.slice(-1));
    timers.clear();
    return { isSwipe: swipeCount > previousSwipeCount, hasOpenedMenu, isLongPress, isDigitMenu };
  });
  Object.assign(globalThis, original);
  return results;
}

test("no editing gesture fires on a dev swipe", { skip: skipWithoutData }, async (t) => {
  const { keyboardPage, page, keyboard } = await openPage(t);
  const swipes = loadAllDevSwipes();

  // A keyboard with no field recognizes gestures, but does not spend time on decoding them.
  await keyboard.evaluate((element) => element.setAttribute("for", "nothing"));
  const results = await keyboard.evaluate(
    replayPaths,
    JSON.stringify(swipes.map(({ points }) => points.map(({ x, y, t }) => [x, y, t]))),
  );
  assert.ok(results.filter(({ hasOpenedMenu }) => hasOpenedMenu).length > 50, "some swipes dwell");
  assert.deepEqual(
    swipes.filter((_, index) => results[index].isDigitMenu).map(({ word }) => word),
    [],
  );
  // A swipe that dwells in a lower row can end inside that key's menu of accents.
  const accentCount = results.filter(({ isLongPress }) => isLongPress).length;
  assert.ok(accentCount <= 3, `${accentCount} swipes selected an accent`);

  // A drag or a recasing would not end as a swipe. Those paths are replayed with real touches.
  await page.reload();
  await keyboardPage.waitForEngine("neural");
  const otherIndices = [...results.keys()].filter(
    (index) => !results[index].isSwipe && !results[index].isLongPress,
  );
  t.diagnostic(
    `${otherIndices.length} of ${swipes.length} paths are neither swipes nor long presses`,
  );
  assert.ok(otherIndices.length < swipes.length / 100);
  const { textArea } = keyboardPage;
  for (const index of otherIndices) {
    await textArea.fill("one two three");
    await keyboardPage.touchPath(await keyboardPage.toScreen(swipes[index].points));
    await keyboardPage.waitForSuggestions();
    const [value, caret] = await textArea.evaluate(
      (area: HTMLTextAreaElement) => [area.value, area.selectionStart] as const,
    );
    // A very short path is a tap on a letter.
    assert.match(value, /^one two three[a-z]?$/, swipes[index].word);
    assert.equal(caret, value.length, swipes[index].word);
  }
});
