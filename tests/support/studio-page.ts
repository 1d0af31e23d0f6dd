import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import type { Layout, Point } from "anyswipe";
import type { Browser, Page } from "playwright-core";
import { KeyboardPage } from "./keyboard-page.ts";

export const desktopDevice = { viewport: { width: 1280, height: 900 } };

/** A page object for the layout studio. */
export class StudioPage {
  readonly keyboardPage: KeyboardPage;
  readonly page: Page;

  private constructor(keyboardPage: KeyboardPage) {
    this.keyboardPage = keyboardPage;
    this.page = keyboardPage.page;
  }

  /** Opens the studio with empty storage, on a phone unless `device` is given. */
  static async open(test: TestContext, browser: Browser, url: string, device?: object) {
    const studio = new StudioPage(await KeyboardPage.open(test, browser, url, device));
    await studio.page.locator(".canvas").waitFor();
    return studio;
  }

  /** The layout on the studio's keyboard. */
  getLayout(): Promise<Layout> {
    return this.page.evaluate(() =>
      Reflect.get(document.querySelector("swipe-keyboard") ?? {}, "currentLayout"),
    );
  }

  async findLayoutKey(letter: string) {
    const key = (await this.getLayout()).keys.find((key) => key.letter === letter);
    assert.ok(key, `the layout has no key "${letter}"`);
    return key;
  }

  /** The titles of the user's layouts, in the order of the layout menu. */
  listUserLayoutTitles(): Promise<string[]> {
    return this.page.locator("#layout optgroup[label=Yours] option").allTextContents();
  }

  getEditorKey(name: string) {
    return this.page.getByRole("button", { name: new RegExp(`^Key ${name}(,|$)`) });
  }

  clickButton(name: string): Promise<void> {
    return this.page
      .getByRole("button", { name, exact: true })
      .filter({ visible: true })
      .last()
      .click();
  }

  async fillField(label: string, text: string): Promise<void> {
    const input = this.page.getByLabel(label, { exact: true });
    await input.fill(text);
    await input.press("Enter");
  }

  /**
   * The center in pixels of the editor's key `name`, or of the lower resize handle for "handle".
   */
  async getKeyCenter(name: string): Promise<Point> {
    const handle = this.page.locator("[data-corner=bottom-right]");
    const box = await (name === "handle" ? handle : this.getEditorKey(name)).boundingBox();
    assert.ok(box);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2, t: 0 };
  }

  dragByTouch(from: Point, to: Point, end?: "touchCancel"): Promise<void> {
    const path = [0, 0.25, 0.5, 0.75, 1].map((fraction) => ({
      x: from.x + fraction * (to.x - from.x),
      y: from.y + fraction * (to.y - from.y),
      t: 400 * fraction,
    }));
    return this.keyboardPage.touchPath(path, end);
  }

  async dragByMouse(from: Point, to: Point): Promise<void> {
    const { mouse } = this.page;
    await mouse.move(from.x, from.y);
    await mouse.down();
    await mouse.move(to.x, to.y, { steps: 4 });
    await mouse.up();
  }

  async importText(text: string): Promise<void> {
    await this.clickButton("Import");
    await this.page.getByLabel("Text to import").fill(text);
    await this.clickButton("Import");
  }

  /** Opens a built-in or saved layout from the menu, and waits until the keyboard has it. */
  async openLayout(id: string): Promise<void> {
    await this.page.locator("#layout").selectOption(id);
    const title = await this.page.locator(`#layout option[value="${id}"]`).textContent();
    await this.page.getByRole("group", { name: `${title} keyboard`, exact: true }).waitFor();
  }

  /** `rows` must differ from the current text of the rows field. */
  async applyRows(rows: string): Promise<void> {
    await this.page.getByLabel("Rows of letters").fill(rows);
    await this.clickButton("Make the board");
    await this.page.getByRole("button", { name: "Discard" }).waitFor({ state: "detached" });
  }

  listPinnedLetters(): Promise<string[]> {
    return this.page.locator(".canvas .cap:has(.pin) text:not(.also)").allTextContents();
  }

  async expectNotification(pattern: RegExp): Promise<void> {
    await this.page.locator("#news").filter({ hasText: pattern }).waitFor();
  }
}
