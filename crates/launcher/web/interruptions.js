// @ts-check
// A page that is hidden, loses its graphics, or stops.
//
// The game pauses, saves and keeps its place when it loses the focus, so each of these is told to it as that.

import { showCover } from "./cover.js";
import { forgetPlace } from "./files.js";
import { runFrameNow } from "./frames.js";
import { canvas } from "./screen.js";
import { say } from "./language.js";

/** Graphics that are lost again within so many milliseconds of coming back wait for the player. */
const SHORTEST_LIFE = 60_000;

let isOver = false;

function pauseAndSave() {
  if (isOver) return;
  canvas.dispatchEvent(new FocusEvent("blur"));
  runFrameNow();
}

function followVisibility() {
  if (document.hidden) pauseAndSave();
  else if (document.activeElement === canvas || document.querySelector("dialog[open]")) canvas.dispatchEvent(new FocusEvent("focus"));
}

/** The renderer cannot take a new context, so the page starts again, from the place that the game has kept. */
function recover() {
  if (isOver) return;
  try {
    pauseAndSave();
  } finally {
    isOver = true;
    if (history.state?.hasLostGraphics && performance.now() < SHORTEST_LIFE) {
      showCover(say("page-graphics-lost-again"));
    } else {
      showCover(say("page-graphics-lost"), { isBusy: true });
      history.replaceState({ hasLostGraphics: true }, "");
      if (document.hidden) document.addEventListener("visibilitychange", () => location.reload());
      else location.reload();
    }
  }
}

/** @param {ErrorEvent} event */
function stop({ error }) {
  if (isOver || !(error instanceof WebAssembly.RuntimeError)) return;
  // Drawing may fail on a lost context before the page has been told of it.
  if (canvas.getContext("webgl2")?.isContextLost()) return recover();
  isOver = true;
  // Or it might stop at that place each time.
  forgetPlace();
  showCover(say("page-stopped"));
}

export function followInterruptions() {
  document.addEventListener("visibilitychange", followVisibility);
  // Before the window library's own listener, which ends the game.
  addEventListener("pagehide", pauseAndSave);
  canvas.addEventListener("webglcontextlost", recover);
  addEventListener("error", stop);
}
