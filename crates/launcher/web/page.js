// @ts-check
// Loads the game, and gives it what `dd_ui::platform` asks of a page.

import { clipboard } from "./clipboard.js";
import { bar, hideCover, showCover } from "./cover.js";
import { files } from "./files.js";
import { incoming } from "./incoming.js";
import { followInterruptions } from "./interruptions.js";
import { jobs } from "./jobs.js";
import { language, say } from "./language.js";
import { canvas, screen } from "./screen.js";
import { startSoundOnPress } from "./sound.js";
import { textField } from "./text-field.js";
import { updates } from "./updates.js";
import { words } from "./words.js";

/** @returns {Promise<WebAssembly.Module>} */
async function download() {
  const response = await fetch(new URL("game_bg.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const counted = new TransformStream({
    transform(chunk, stream) {
      bar.value += chunk.length;
      stream.enqueue(chunk);
    },
  });
  // Not every host knows the type.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counted), { headers }));
}

async function start() {
  const parts = { ...screen(), ...incoming(), ...clipboard(), ...textField(), ...words(), ...language() };
  showCover(say("page-loading"), { isBusy: true });
  const module = await download();
  showCover(say("page-starting"), { isBusy: true });
  startSoundOnPress();
  followInterruptions();
  const ddHost = { ...parts, ...jobs(module), ...updates(), hasDrawn: hideCover };
  Object.assign(globalThis, { ddFiles: files, ddHost });
  // Only now, since it keeps whichever AudioContext it finds as it loads.
  const game = await import("./game.js");
  await game.default({ module_or_path: module });
  canvas.focus();
}

if (document.createElement("canvas").getContext("webgl2")) {
  await start().catch((error) => showCover(say("page-not-loaded", { error: error?.message ?? error })));
} else {
  showCover(say("page-no-webgl"));
}
