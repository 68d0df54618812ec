// @ts-check
// The page installs, has a preview, works offline and updates itself.

import assert from "node:assert/strict";
import { challenge } from "../desktop.mjs";
import { PORTRAIT } from "../game.mjs";

/** The versions whose files the page has loaded. */
const LOADED = "[...new Set(performance.getEntriesByType('resource').flatMap((it) => it.name.match(/v-\\w+/) ?? []))]";

/** @type {import("../game.mjs").Scenario} */
export const offline = {
  device: PORTRAIT,
  async play(game, site) {
    const { page, session } = game;
    const first = site.version;
    await game.open();
    await game.until("navigator.serviceWorker.controller");
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    // Nothing can be installed from a test's private window.
    assert.deepEqual(installabilityErrors.filter((it) => it.errorId !== "in-incognito"), []);
    assert.deepEqual((await session.send("Page.getAppManifest")).errors, []);
    const preview = await page.getAttribute("meta[property='og:image']", "content");
    assert.equal((await fetch(site.address + preview?.split("/").at(-1))).headers.get("Content-Type"), "image/jpeg");

    site.isUp = false;
    await game.open({ link: `${site.address}?from=chat#${challenge("turn", "E*20")}` });
    await game.choose("E");
    await game.picture("ride");

    // The new version comes in the middle of that ride, and waits for its end.
    Object.assign(site, { isUp: true, version: "v-next" });
    await page.evaluate(async () => {
      const changed = new Promise((resolve) => navigator.serviceWorker.addEventListener("controllerchange", resolve));
      dispatchEvent(new Event("online"));
      await changed;
    });
    site.isUp = false;
    await game.wait(1);
    assert.deepEqual(await page.evaluate(LOADED), [first]);
    assert.ok(await page.evaluate(`fetch("${first}/worker.js").then((it) => it.ok)`), "its own files are still there");
    for (const label of ["Pause", "Leave"]) await game.choose(label);

    const reloaded = page.waitForEvent("load");
    await game.thumbs.tap(await game.find(/Back$/));
    await reloaded;
    await game.started();
    await game.find("Routes");
    assert.deepEqual(await page.evaluate(LOADED), ["v-next"]);
    assert.deepEqual(await page.evaluate("caches.keys()"), [`${site.address} v-next`]);
  },
};
