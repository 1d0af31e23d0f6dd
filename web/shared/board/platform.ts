/** In desktop mode, which is the default on tablets, only `navigator.platform` reveals Android. */
export function isAndroid(): boolean {
  const { userAgent, platform, maxTouchPoints } = navigator;
  return /Android/.test(userAgent) || (/^Linux a(rm|arch)/.test(platform) && maxTouchPoints > 0);
}

/**
 * Whether a screen reader synthesized this `pointerdown`. Its coordinates and target are then
 * unreliable (WebKit bugs 222627 and 223202), and only the `click` that follows identifies the key.
 */
export function isScreenReaderPointer(event: PointerEvent): boolean {
  const { width, height, pressure, pointerType } = event;
  // Matches TalkBack. Size alone is not enough: some phones report 0 for a real finger.
  if (isAndroid()) return pointerType === "mouse" && width <= 1 && height <= 1 && pressure === 0;
  // Matches VoiceOver, whose size is 0 or 1/3 px. Safari reports no pressure for a real mouse.
  if (width === 0 && height === 0) return true;
  return pointerType === "touch" && width < 1 && height < 1 && pressure === 0;
}
