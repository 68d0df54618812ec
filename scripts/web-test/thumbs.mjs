// @ts-check
// Fingers, which reach the page as a touch screen's do.

/** @typedef {{ x: number, y: number }} Point */

export class Thumbs {
  /** @type {Map<number, Point>} */
  #down = new Map();
  #count = 0;
  #session;

  /** @param {import("playwright-core").CDPSession} session */
  constructor(session) {
    this.#session = session;
  }

  /** @param {"touchStart" | "touchMove" | "touchEnd"} type @param {Iterable<[number, Point]>} fingers */
  #send(type, fingers) {
    const touchPoints = [...fingers].map(([id, { x, y }]) => ({ id, x, y }));
    return this.#session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  /** @param {Point} at @returns {Promise<number>} the finger */
  async press(at) {
    const finger = this.#count++;
    await this.#send("touchStart", this.#down.set(finger, at));
    return finger;
  }

  /** @param {number} finger @param {Point} to */
  move = (finger, to) => this.#send("touchMove", this.#down.set(finger, to));

  /** @param {number} finger */
  async lift(finger) {
    const at = /** @type {Point} */ (this.#down.get(finger));
    this.#down.delete(finger);
    await this.#send("touchEnd", [[finger, at]]);
  }

  /** With no wait between, since a finger that stays down over a slow frame is a long press. @param {Point} at */
  async tap(at) {
    await Promise.all([this.press(at), this.lift(this.#count - 1)]);
  }
}
