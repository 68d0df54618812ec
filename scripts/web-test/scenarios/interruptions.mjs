// @ts-check
// A ride that is hidden, and then loses its graphics, is ridden to its end.

import assert from "node:assert/strict";
import { challenge, verify } from "../desktop.mjs";
import { LANDSCAPE } from "../game.mjs";

/**
 * A headless page is never hidden, so it is told that it is. A hidden page gets no more frames, so
 * only what is saved by the time that this returns counts.
 * @param {boolean} hidden @returns {string | undefined} the last run
 */
function setHidden(hidden) {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  Object.defineProperty(document, "visibilityState", { value: hidden ? "hidden" : "visible", configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
  return localStorage["dangerous-deliveries:/data/dangerous-deliveries/replays/last.replay"];
}

/** @type {import("../game.mjs").Scenario} */
export const interruptions = {
  device: LANDSCAPE,
  async play(game, site) {
    const step = async (/** @type {string} */ mark) => {
      await game.choose(mark);
      await game.wait(2);
    };
    await game.open({ link: `${site.address}#${challenge("turn", "E*20")}` });
    await step("NE");
    const kept = await game.page.evaluate(setHidden, true);
    assert.equal(verify(kept ?? "").hash, verify(challenge("turn", "NE")).hash);
    await game.until("audio.state === 'suspended'");
    await game.page.evaluate(setHidden, false);
    await game.until("audio.state === 'running'");
    await game.choose("Resume");

    await step("SE");
    const reloaded = game.page.waitForEvent("load");
    await game.page.evaluate("game.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()");
    await reloaded;
    await game.started();
    await game.find("Paused");
    await game.picture("back");
    await game.choose("Resume");
    const mark = await game.thumbs.press(await game.find("E"));
    await game.find("Delivered!");
    await game.thumbs.lift(mark);
    assert.ok(await game.shows(/Ada/), "the friend's ghost was still there");
    assert.deepEqual(verify(await game.saved("replays/route-")), verify(challenge("turn", "NE SE E*20")));
  },
};
