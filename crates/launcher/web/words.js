// @ts-check
// A canvas has no labels. `await ddHost.readScreen()` gives the words of the next frame, and their places.

/** @typedef {{ text: string, x: number, y: number, isInView: boolean }} Words */

export function words() {
  /** @type {Array<(words: Words[]) => void>} */
  const readers = [];
  /** @type {Words[]} */
  let found = [];
  return {
    /** @returns {Promise<Words[]>} */
    readScreen: () => new Promise((resolve) => readers.push(resolve)),
    // The readers go on only after the frame, when the list is full.
    wantsWords() {
      found = [];
      return readers.splice(0).map((resolve) => resolve(found)).length > 0;
    },
    /** @param {string} text @param {number} x @param {number} y @param {boolean} isInView */
    addWords: (text, x, y, isInView) => void found.push({ text, x, y, isInView }),
  };
}
