import assert from "node:assert/strict";
import type { Point } from "anyswipe";
import { type DonationPage, liftDelayMs } from "./donation-page.ts";

/** A swipe of a word, or a tap on backspace, with the text that it must produce. */
export type ScriptedInput = ({ swipe: string } | { isBackspace: true }) & { expectedText: string };

export interface Pace {
  /** From touching down to lifting, for every input. */
  inputMs: number;
  /** From lifting to the next touch. */
  gapMs: number;
}

/** Drives the donation page through a study of layouts, with scripted touch times. */
export class StudyParticipant {
  readonly donationPage: DonationPage;

  constructor(donationPage: DonationPage) {
    this.donationPage = donationPage;
  }

  /** Agrees to the terms, confirms the receipt, and returns it. */
  async enroll(): Promise<string> {
    const { donationPage } = this;
    await donationPage.agree();
    const receipt = await donationPage.page.locator(".receipt").innerText();
    await donationPage.tapButtons("I have kept it");
    await donationPage.page.locator(".briefing").waitFor();
    return receipt;
  }

  /** Leaves the briefing, and returns its condition's name. */
  async startBlock(): Promise<string> {
    const { page } = this.donationPage;
    const conditionName = await page.locator(".briefing .eyebrow bdi").innerText();
    // The button is enabled once the whole decoder has loaded.
    await this.donationPage.getButton("Start").tap({ timeout: 60_000 });
    await page.locator("body[data-screen=trial]").waitFor();
    return conditionName;
  }

  async getPhraseWords(): Promise<string[]> {
    return (await this.donationPage.page.locator(".words").innerText()).trim().split(/\s+/);
  }

  /** From its first touch to its last, this takes `computeDurationMs(inputs.length, pace)`. */
  async performInputs(inputs: ScriptedInput[], pace: Pace): Promise<void> {
    const { donationPage } = this;
    const startTimeMs = donationPage.nextTouchTimeMs;
    for (const [index, input] of inputs.entries()) {
      const path = await ("swipe" in input
        ? donationPage.generateSwipePath(input.swipe)
        : this.#generateBackspacePath());
      const timeScale = (pace.inputMs - liftDelayMs) / (path.at(-1)?.t ?? 1);
      await donationPage.touchPath(
        path.map((point) => ({ ...point, t: point.t * timeScale })),
        "touchEnd",
        startTimeMs + index * (pace.inputMs + pace.gapMs),
      );
      await this.expectText(input.expectedText);
    }
  }

  /** Waits for the transcribed text or, in the donation task, for the words marked as swiped. */
  async expectText(expectedText: string): Promise<void> {
    const { page } = this.donationPage;
    const readText = () =>
      page.evaluate(async () => {
        // The suggestions are rendered a frame after their word.
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
        const swipedWords = [...document.querySelectorAll(".words .done")];
        const field = document.querySelector("textarea");
        return field?.value ?? swipedWords.map(({ textContent }) => textContent).join(" ");
      });
    const deadline = Date.now() + 15_000;
    while ((await readText()) !== expectedText && Date.now() < deadline);
    assert.equal(await readText(), expectedText);
  }

  async #generateBackspacePath(): Promise<Point[]> {
    const box = await this.donationPage.page.locator('[data-action="backspace"]').boundingBox();
    assert.ok(box);
    return [0, 1].map((t) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2, t }));
  }
}

export function computeDurationMs(inputCount: number, { inputMs, gapMs }: Pace): number {
  return inputCount * inputMs + (inputCount - 1) * gapMs;
}

/** One swipe for each of `words`, after `precedingWords` have been entered. */
export function scriptSwipes(words: string[], precedingWords: string[] = []): ScriptedInput[] {
  return words.map((swipe, index) => ({
    swipe,
    expectedText: [...precedingWords, ...words.slice(0, index + 1)].join(" "),
  }));
}
