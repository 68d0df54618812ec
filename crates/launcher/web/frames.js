// @ts-check
// Lets the page run the game's next frame early. A hidden page is given no frames to save in, and an
// iPhone opens its keyboard only from within the handler of a touch.

/** What is waiting for the next frame. @type {Map<number, FrameRequestCallback>} */
const waiting = new Map();
const request = requestAnimationFrame.bind(globalThis);
const cancel = cancelAnimationFrame.bind(globalThis);

globalThis.requestAnimationFrame = (callback) => {
  const id = request((time) => {
    waiting.delete(id);
    callback(time);
  });
  waiting.set(id, callback);
  return id;
};

globalThis.cancelAnimationFrame = (id) => {
  waiting.delete(id);
  cancel(id);
};

export function runFrameNow() {
  for (const [id, callback] of [...waiting]) {
    cancelAnimationFrame(id);
    callback(performance.now());
  }
}
