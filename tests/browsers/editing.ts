import type { TestContext } from "node:test";
import type { BrowserSession } from "./browser-session.ts";
import { replaceTextField } from "./typing.ts";

/** Drags a function key to the left by `distance`, in key pitches. */
async function dragKeyLeft(session: BrowserSession, action: string, distance: number) {
  const keyWidth = await session.evaluate(() => findAll("[data-letter]")[0]?.offsetWidth ?? 0);
  const { x, y } = await session.waitForElement(`[data-action="${action}"]`);
  await session.driver.drag([
    { x, y },
    { x: x - distance * keyWidth, y },
  ]);
  await session.driver.releasePointer();
}

/** Runs on Dvorak, which has its emoji key on the symbol page. */
export async function testEditing(t: TestContext, session: BrowserSession): Promise<void> {
  const expectText = (text: string) => session.expectText("#box", text);
  for (const [kind, markup] of Object.entries({
    textarea: '<textarea id="box"></textarea>',
    contenteditable: '<div id="box" contenteditable></div>',
  })) {
    await t.test(`a caret drag, recasing, emoji and a deletion in a ${kind}`, async () => {
      await session.evaluate(replaceTextField, markup, false);
      await session.swipe("from", "family");
      await expectText("From family");
      await dragKeyLeft(session, "space", 1.1);
      await session.tapKeys("shift", "symbols", "emoji");
      await session.tap(".emoji", "😀");
      await session.tapKeys("letters");
      await expectText("From Fami😀ly");
      await dragKeyLeft(session, "backspace", 1.9);
      await expectText("From ly");
      await session.tap(".restore");
      await expectText("From Fami😀ly");
    });
  }
}
