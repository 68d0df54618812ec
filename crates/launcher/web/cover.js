// @ts-check
// What hides the canvas while the game loads, and after it has stopped.

const cover = /** @type {HTMLElement} */ (document.querySelector("#cover"));
const status = /** @type {HTMLElement} */ (cover.querySelector("p"));
const again = /** @type {HTMLButtonElement} */ (cover.querySelector("button"));
export const bar = /** @type {HTMLProgressElement} */ (cover.querySelector("progress"));

again.addEventListener("click", () => location.reload());

/** Unless the page is busy, it offers to start again. @param {string} words */
export function showCover(words, { isBusy = false } = {}) {
  status.textContent = words;
  cover.hidden = false;
  bar.hidden = !isBusy;
  again.hidden = isBusy;
}

export function hideCover() {
  cover.hidden = true;
}
