#!/usr/bin/env node
// @ts-check
// Plays target/web in headless Chromium, beside the desktop program. Run scripts/web and cargo build first.
//
//   npm install --prefix scripts
//   scripts/web-test.mjs [--pictures FOLDER] [SCENARIO...]

import { parseArgs } from "node:util";
import { stopAll } from "./web-test/desktop.mjs";
import { Game, launch } from "./web-test/game.mjs";
import * as challenges from "./web-test/scenarios/challenges.mjs";
import * as interruptions from "./web-test/scenarios/interruptions.mjs";
import * as languages from "./web-test/scenarios/languages.mjs";
import * as size from "./web-test/scenarios/size.mjs";
import * as together from "./web-test/scenarios/together.mjs";
import * as tools from "./web-test/scenarios/tools.mjs";
import * as versions from "./web-test/scenarios/versions.mjs";
import { Site } from "./web-test/site.mjs";

/** @type {Record<string, import("./web-test/game.mjs").Scenario>} */
const scenarios = { ...challenges, ...interruptions, ...versions, ...together, ...languages, ...tools, ...size };

const { values, positionals } = parseArgs({ options: { pictures: { type: "string" } }, allowPositionals: true });
const unknown = positionals.find((name) => !(name in scenarios));
if (unknown) {
  console.error(`No scenario is called ${unknown}. There are: ${Object.keys(scenarios).join(", ")}.`);
  process.exit(2);
}

const browser = await launch();
for (const name of positionals.length > 0 ? positionals : Object.keys(scenarios)) {
  const { device, play } = scenarios[name];
  const site = await Site.serve();
  const game = await Game.on(browser, device, site, values.pictures && `${values.pictures}/${name}`);
  try {
    await Promise.race([play(game, site), game.failure]);
    console.log(`ok: ${name}`);
  } catch (error) {
    console.error(`FAILED: ${name}`, error);
    process.exitCode = 1;
    await game.picture("failure").catch(() => {});
  }
  await game.page.context().close();
  site.close();
  stopAll();
}
await browser.close();
