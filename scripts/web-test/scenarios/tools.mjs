// @ts-check
// What else a page does in its own way: workers, storage, the clipboard, and being unable to start.

import assert from "node:assert/strict";
import { challenge, desktop, verify } from "../desktop.mjs";
import { DESKTOP } from "../game.mjs";

/** @typedef {import("../game.mjs").Scenario} Scenario */

function fillStorage() {
  for (let size = 1 << 22; size > 0; size >>= 1) {
    try {
      for (;;) localStorage[`filler ${localStorage.length}`] = "x".repeat(size);
    } catch {}
  }
}

/** Over plain http, where a page has neither a clipboard nor a service worker. @type {Scenario} */
export const tools = {
  device: { viewport: { width: 1024, height: 600 } },
  async play(game, site) {
    await game.open({ link: `${site.address.replace("127.0.0.1", "plain.test")}#${challenge("real", "E*400")}` });
    await game.find(/^Ada did it in/);
    await game.page.evaluate(fillStorage);
    for (const key of ["KeyD", "Escape"]) await game.press(key);
    await game.find(/storage for this page is full/);
    await game.page.evaluate(() => Object.keys(localStorage).forEach((key) => key.startsWith("filler") && delete localStorage[key]));
    await game.choose("Leave");
    await game.saved("last.replay");

    await game.choose("Copy challenge");
    const link = await game.until(`document.querySelector("dialog[open] textarea")?.value`);
    assert.match(desktop(["check", new URL(link).hash.slice(1)]), /ok/);
    await game.picture("copy-by-hand");
    await game.page.getByRole("button", { name: "Done" }).click();

    await game.choose(/^Edit/);
    await game.choose("Solve");
    assert.ok(verify(await game.saved("The solver on")).finished);
    await game.picture("solved");
  },
};

/** @type {Scenario} */
export const noGraphics = {
  device: DESKTOP,
  async play({ page }, site) {
    await page.addInitScript("HTMLCanvasElement.prototype.getContext = () => null");
    await page.goto(site.address);
    await page.getByText("needs WebGL 2").waitFor();
  },
};
