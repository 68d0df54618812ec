// @ts-check
// The canvas: its pixels, its safe area, and which presses are the game's and not the browser's.

export const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("#game"));
const safeArea = getComputedStyle(/** @type {HTMLElement} */ (document.querySelector("#safe-area")));

/** A phone's 3 would be more than twice the pixels, for detail that nobody sees. */
const MOST_PIXEL_RATIO = 2;

function capPixelRatio() {
  if (devicePixelRatio <= MOST_PIXEL_RATIO) return;
  Object.defineProperty(globalThis, "devicePixelRatio", { value: MOST_PIXEL_RATIO });
  // Without this, the window library multiplies the canvas's size by the ratio, as it must in Safari.
  Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
}

function keepPressesFromBrowser() {
  const prevent = (/** @type {Event} */ event) => event.preventDefault();
  // Safari magnifies and pinches in spite of `touch-action`.
  for (const name of ["touchstart", "touchend", "gesturestart", "contextmenu"]) {
    canvas.addEventListener(name, prevent, { passive: false });
  }
  canvas.addEventListener("pointerdown", () => canvas.focus());
  canvas.addEventListener("keydown", (event) => {
    const isBrowsers = event.ctrlKey || event.metaKey ? !"soazy".includes(event.key) : /^F1[12]$/.test(event.key);
    if (!isBrowsers) event.preventDefault();
  });
}

export const isTouchFirst = () => matchMedia("(pointer: coarse)").matches;

export function screen() {
  capPixelRatio();
  keepPressesFromBrowser();
  const insets = () => [safeArea.paddingLeft, safeArea.paddingRight, safeArea.paddingTop, safeArea.paddingBottom];
  return { isTouchFirst, insets: () => Float32Array.from(insets(), (inset) => parseFloat(inset) || 0) };
}
