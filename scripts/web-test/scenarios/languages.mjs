// @ts-check
// A phone that is set to Japanese gets the game in Japanese, and no other language's fonts.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { challenge } from "../desktop.mjs";
import { LANDSCAPE } from "../game.mjs";

const MESSAGES = readFileSync(new URL("../../../assets/languages/ja.ftl", import.meta.url), "utf8");

/** @param {string} key */
const say = (key) => /** @type {RegExpMatchArray} */ (MESSAGES.match(new RegExp(`^${key} = (.*)$`, "m")))[1];

/** @type {import("../game.mjs").Scenario} */
export const japanese = {
  device: { ...LANDSCAPE, locale: "ja-JP" },
  async play(game, site) {
    await game.open({ link: `${site.address}#${challenge("real", "E*400")}` });
    assert.equal(await game.page.textContent("#cover p"), say("page-starting"));
    await game.thumbs.press(await game.find(say("action-sprint")));
    await game.picture("start");
    await game.thumbs.move(await game.thumbs.press({ x: 130, y: 230 }), { x: 180, y: 230 });
    await game.find(say("results-delivered"));
    await game.picture("results");
    const fonts = await game.page.evaluate(() => performance.getEntriesByType("resource").flatMap((it) => it.name.split("/fonts/").slice(1)));
    assert.ok(fonts.length > 0 && fonts.every((name) => name.startsWith("ja-")), `${fonts}`);
  },
};
