// @ts-check
// What a first visit downloads, as the host sends it. It needs a build without --quick.

import assert from "node:assert/strict";
import { LANDSCAPE } from "../game.mjs";

const MOST_BYTES = 8_000_000;

/** @type {import("../game.mjs").Scenario} */
export const size = {
  device: LANDSCAPE,
  async play(_, site) {
    const worker = await (await fetch(`${site.address}service-worker.js`)).text();
    const kept = /** @type {RegExpMatchArray} */ (worker.match(/^const FILES = "(.*?)"/m))[1].split(" ");
    let bytes = 0;
    for (const name of ["", "service-worker.js", ...kept]) {
      const response = await fetch(site.address + name, { headers: { "Accept-Encoding": "br" } });
      assert.ok(response.ok, name);
      bytes += Number(response.headers.get("Content-Length"));
      await response.body?.cancel();
    }
    assert.ok(bytes < MOST_BYTES, `the download has ${bytes} bytes, and must stay under ${MOST_BYTES}`);
  },
};
