// The scenarios tolerate stalls on a loaded machine. Keys that are tapped or start a swipe have no
// accents or digits, so a stall cannot open a long-press menu, and no word becomes another through a pause,
// as "for" becomes "four".
import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import type { BrowserSession } from "./browser-session.ts";

/** The scenarios in this file run in sequence on one typing page. This one must run first. */
export async function swipeHello(session: BrowserSession): Promise<void> {
  await session.waitForElement('swipe-keyboard[data-engine="neural"][data-complete]');
  await session.swipe("hello");
  await session.expectText("#text", "Hello");
}

export async function testTypingPage(t: TestContext, session: BrowserSession): Promise<void> {
  const expectText = (text: string) => session.expectText("#text", text);

  await t.test("suggestions, taps, backspace and Copy", async () => {
    await session.waitForElement(".suggestion", "Hello");
    const [, secondSuggestion = ""] = await session.getTexts(".suggestion");
    await session.tap(".suggestion", secondSuggestion);
    await expectText(secondSuggestion);
    await session.tapKeys("backspace", "k", "m", "x", "backspace");
    await expectText("Km");
    await session.tap("#copy");
    await session.waitForElement("#copy", "Copied");
  });

  await t.test("rotation preserves the text and cancels the swipe in progress", async () => {
    await session.rotateDuringSwipe("world", "landscape");
    await session.swipe("family");
    await expectText("Km family");
    await session.setOrientation("portrait");
  });

  await t.test("a layout change applies immediately and persists across a reload", async () => {
    // A <select> popup is native UI, which WebDriver cannot tap.
    await session.evaluate(() => {
      const select = document.querySelector("#layout") as HTMLSelectElement;
      select.value = "dvorak";
      select.dispatchEvent(new Event("change"));
    });
    await session.waitForElement('[aria-label="Dvorak keyboard"]');
    await session.swipe("from");
    await expectText("Km family from");
    await session.reload();
    await session.waitForElement('[aria-label="Dvorak keyboard"]');
    await session.swipe("from");
    await expectText("Km family from from");
  });
}

/** Replaces the page's text field with `markup`, which must have an element with the id "box". */
export function replaceTextField(markup: string, isInShadow: boolean): void {
  const keyboard = findAll("swipe-keyboard")[0] as HTMLElement;
  const container = document.createElement("div");
  const root = isInShadow ? container.attachShadow({ mode: "open" }) : container;
  container.style.width = "100%";
  root.innerHTML = markup;
  if (isInShadow) root.append(keyboard);
  document.querySelector(".text-panel")?.replaceChildren(container);
  keyboard.setAttribute("for", "box");
}

export async function testOtherFieldTypes(t: TestContext, session: BrowserSession): Promise<void> {
  const expectText = (text: string) => session.expectText("#box", text);
  const editableMarkup = '<div id="box" contenteditable><b>Oh</b></div>';

  await t.test("typing into an input element", async () => {
    await session.evaluate(replaceTextField, '<input id="box">', false);
    await session.swipe("from");
    await session.tapKeys("k", "m", "x", "backspace");
    await expectText("From km");
  });

  await t.test("typing into an email input, which has no selection API", async () => {
    await session.evaluate(replaceTextField, '<input id="box" type="email" value="me@">', false);
    await session.tapKeys("k", "m", "x", "backspace");
    await expectText("me@km");
  });

  await t.test("typing into contenteditable preserves its markup", async () => {
    await session.evaluate(replaceTextField, editableMarkup, false);
    await session.swipe("from");
    await session.tapKeys("backspace", "k", "m", "enter", "b", "space", "x", "backspace", "k");
    await expectText("Oh km\nB k");
    assert.match(await session.evaluate(() => findAll("#box")[0]?.innerHTML ?? ""), /<b>Oh/);
  });

  await t.test("typing at the caret of a contenteditable in a shadow root", async () => {
    await session.evaluate(replaceTextField, editableMarkup, true);
    const { x, y } = await session.waitForElement("#box b");
    await session.driver.tap({ x, y });
    await session.tapKeys("k", "m", "x", "backspace");
    await expectText("Okmh");
  });
}

/** Replaces the page's body with a modal form, and a docked keyboard outside it. */
function openModalForm(): void {
  document.body.replaceChildren(); // first, so that the new keyboard takes over the worker
  document.body.innerHTML = `<dialog><form method="dialog"><input id="guest">
    <input id="pin" type="password" inputmode="numeric"></form></dialog>
    <swipe-keyboard dock></swipe-keyboard>`;
  // The site's Content Security Policy blocks a style attribute.
  document.querySelector("swipe-keyboard")?.style.setProperty("--anyswipe-key", "black");
  document.querySelector("dialog")?.showModal();
}

export async function testDock(t: TestContext, session: BrowserSession): Promise<void> {
  await t.test("a dock with a custom color serves a form in a modal dialog", async () => {
    await session.evaluate(openModalForm);
    await session.waitForElement("dialog swipe-keyboard[data-docked][data-complete]");
    const readKeyTextColor = () => getComputedStyle(findAll("[data-letter]")[0] as Element).color;
    await session.waitForValue(() => session.evaluate(readKeyTextColor), "rgb(255, 255, 255)");
    await session.swipe("from");
    await session.tapKeys("enter");
    await session.waitForElement('[data-page="keypad"]');
    await session.tap('[data-text="7"]');
    await session.waitForValue(() => session.getTexts("input"), ["From", "7"]);
    await session.tapKeys("enter");
    const isClosed = () => findAll("body > swipe-keyboard:not([data-docked])").length === 1;
    await session.waitForValue(() => session.evaluate(isClosed), true);
  });
}
