// @ts-check
// A phone joins a desktop's room through a relay, both on this machine, and rides a round.

import assert from "node:assert/strict";
import { ERRAND, start, verify } from "../desktop.mjs";
import { LANDSCAPE } from "../game.mjs";

/** @type {import("../game.mjs").Scenario} */
export const together = {
  device: LANDSCAPE,
  async play(game, site) {
    const listen = ["--listen", "127.0.0.1:0"];
    const relay = await start(["relay", ...listen]).says(/relaying at (\S+)/);
    const host = start(["host", ERRAND, ...listen, "--relay", relay, "--name", "Ada", "--inputs", "E*3000"]);
    await game.open({ link: `${site.address}#${await host.says(/invitation through .*: (\S+)/)}` });
    await game.find(/Joining contacts the relay at 127\.0\.0\.1/);
    await game.picture("invited");
    await game.choose("Join");

    await game.thumbs.press(await game.find("Sprint"));
    await game.thumbs.move(await game.thumbs.press({ x: 130, y: 230 }), { x: 180, y: 230 });
    await game.picture("riding");
    await game.find(/wins!|dead heat/);
    await game.picture("results");
    const round = await game.saved("together-1.replay");
    assert.match(round, /E\+\*\d+/, "only the phone sprinted");
    assert.ok(verify(round).seats.every((/** @type {any} */ seat) => seat.finished));
    assert.equal(verify(round).hash, JSON.parse(await host.output).hash);
  },
};
