// @ts-check
// A browser keeps a page silent until the player has pressed something.

export function startSoundOnPress() {
  globalThis.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      // A finger counts as a press only once it lifts.
      for (const press of ["keydown", "pointerdown", "touchend"]) addEventListener(press, () => this.resume(), true);
      document.addEventListener("visibilitychange", () => (document.hidden ? this.suspend() : this.resume()));
    }
  };
}
