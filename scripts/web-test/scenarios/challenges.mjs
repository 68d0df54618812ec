// @ts-check
// Open a friend's link, finish the race, and send the answer back.

import assert from "node:assert/strict";
import { challenge, verify } from "../desktop.mjs";
import { DESKTOP, LANDSCAPE, PORTRAIT } from "../game.mjs";

/** @typedef {import("../game.mjs").Scenario} Scenario @typedef {import("../game.mjs").Game} Game */

const KEY_NAMES = /\b(Esc|Enter|Space|Backspace|Tab|Ctrl|F\d|W A S D|[Aa]ny key)\b/;

/** @param {Game} game @returns {Promise<Record<string, any>>} the run that the share sheet was given */
async function shareAnswer(game) {
  await game.find("Delivered!");
  await game.wait(1);
  await game.picture("results");
  await game.choose(/challenge$/);
  const { url, isByPress } = await game.until("globalThis.shared");
  assert.ok(url.startsWith(`${game.site.address}#`) && isByPress, url);
  return verify(url);
}

/** @param {Game} game @param {{ top?: number, left?: number, right?: number, bottom?: number }} insets */
async function assertFitsPhone(game, { top = 0, left = 0, right = 0, bottom = 0 }) {
  const { width, height } = /** @type {{ width: number, height: number }} */ (game.page.viewportSize());
  for (const { text, x, y } of (await game.words()).filter((words) => words.isInView)) {
    assert.doesNotMatch(text, KEY_NAMES);
    assert.ok(x > left && x < width - right && y > top && y < height - bottom, `${text} is outside the safe area`);
  }
}

/** @type {Scenario} */
export const desktop = {
  device: { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] },
  async play(game, site) {
    await game.open({ link: `${site.address}#${challenge("real", "E*400")}`, settings: "graphics: (quality: High)" });
    await game.find(/^Ada did it in/);
    await game.picture("start");
    assert.ok(!(await game.shows("Pause")), "the touch controls wait for a touch");
    for (const key of ["KeyF", "KeyD"]) await game.page.keyboard.down(key);
    await game.find("Delivered!");
    for (const key of ["KeyF", "KeyD"]) await game.page.keyboard.up(key);
    await game.choose("Copy challenge");
    await game.find(/^Copied/);
    await game.picture("results");
    const link = await game.page.evaluate(() => navigator.clipboard.readText());
    assert.deepEqual(verify(link), verify(challenge("real", "E+*400")));
    assert.deepEqual(verify(await game.saved("replays/route-")), verify(link));
    await game.until("globalThis.loudest > 0.01");
  },
};

/** In real time, with a thumb on the stick and one on the sprint. @type {Scenario} */
export const landscape = {
  device: LANDSCAPE,
  async play(game, site) {
    const insets = { left: 47, right: 47, bottom: 21 };
    await game.session.send("Emulation.setSafeAreaInsetsOverride", { insets });
    await game.open({ link: `${site.address}#${challenge("real", "E*400")}` });
    await game.find(/^Ada did it in/);
    await assertFitsPhone(game, insets);
    await game.picture("start");

    const sprint = await game.thumbs.press(await game.find("Sprint"));
    const stick = await game.thumbs.press({ x: 130, y: 230 });
    await game.thumbs.move(stick, { x: 180, y: 238 });
    await game.frames(2);
    await game.picture("riding");
    await game.find("Delivered!");
    for (const thumb of [sprint, stick]) await game.thumbs.lift(thumb);
    assert.deepEqual(await shareAnswer(game), verify(challenge("real", "E+*400")));
    await assertFitsPhone(game, insets);
    await game.until("globalThis.loudest > 0.01");

    // A pinch, a drag and a double tap, at the edge where no button is.
    const pinch = [await game.thumbs.press({ x: 700, y: 150 }), await game.thumbs.press({ x: 700, y: 200 })];
    for (const reach of [40, 90, 140]) await game.thumbs.move(pinch[0], { x: 700, y: 150 - reach });
    for (const thumb of pinch) await game.thumbs.lift(thumb);
    const drag = await game.thumbs.press({ x: 700, y: 300 });
    for (const y of [200, 100, 20]) await game.thumbs.move(drag, { x: 700, y });
    await game.thumbs.lift(drag);
    for (const _ of [1, 2]) await game.thumbs.tap({ x: 700, y: 180 });
    await game.frames(2);
    assert.deepEqual(await game.page.evaluate("[visualViewport.scale, visualViewport.pageTop, scrollX, scrollY]"), [1, 0, 0, 0]);
  },
};

/** Turn by turn, by the marks of the ring, on a screen of three pixels to the point. @type {Scenario} */
export const portrait = {
  device: { ...PORTRAIT, deviceScaleFactor: 3 },
  async play(game, site) {
    const insets = { top: 47, bottom: 34 };
    await game.session.send("Emulation.setSafeAreaInsetsOverride", { insets });
    await game.open({ link: `${site.address}#${challenge("turn", "E*20")}` });
    await game.find(/^Ada did it in/);
    assert.deepEqual(await game.page.evaluate("[game.width, game.height]"), [720, 1280]);
    await assertFitsPhone(game, insets);
    await game.picture("start");

    await game.choose("Pause");
    for (const label of ["Options", "Sharing", "Courier"]) await game.choose(label);
    assert.equal(await game.until("document.querySelector('input:focus')?.value"), "Courier");
    // The game's own fonts lack these, so it fetches egui's, and not before.
    const fonts = "performance.getEntriesByType('resource').filter((it) => it.name.includes('/fonts/')).length";
    assert.equal(await game.page.evaluate(fonts), 0);
    await game.page.keyboard.insertText("Ζωή🚀");
    await game.until(`${fonts} === 3`);
    await game.wait(1);
    await game.find("Ζωή🚀");
    await game.picture("name");
    await game.press("Enter");
    for (const label of ["Back", "Resume"]) await game.choose(label);
    assert.match(await game.saved("settings.ron"), /name: "Ζωή🚀"/);

    for (const mark of ["NE", "SE"]) {
      await game.choose(mark);
      await game.wait(2);
    }
    const sprint = await game.thumbs.press(await game.find("Sprint"));
    await game.frames(2);
    await game.picture("riding");
    const mark = await game.thumbs.press(await game.find("E"));
    await game.find("Delivered!");
    for (const thumb of [sprint, mark]) await game.thumbs.lift(thumb);
    assert.deepEqual(await shareAnswer(game), verify(challenge("turn", "NE SE E+*20")));
    await assertFitsPhone(game, insets);
  },
};
