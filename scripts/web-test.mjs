#!/usr/bin/env node
// @ts-check
// Plays target/web in headless Chromium, beside the desktop program. Run scripts/web and cargo build first.
//
//   npm install --prefix scripts
//   scripts/web-test.mjs [FOLDER_FOR_SCREENSHOTS]

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const pictures = process.argv[2];
const root = join(import.meta.dirname, "..");
const target = process.env.CARGO_TARGET_DIR ?? join(root, "target");
const DATA = "/data/dangerous-deliveries";

/** @param {string[]} words @param {string} [input] @returns {string} */
const desktop = (words, input) =>
  execFileSync(join(target, "debug/dangerous-deliveries"), words, { input, encoding: "utf8" });

const server = createServer(async ({ url = "" }, response) => {
  const name = basename(url) || "index.html";
  response.setHeader("Content-Type", name.endsWith(".js") ? "text/javascript" : "text/html");
  response.end(await readFile(join(target, "web", name)).catch(() => void (response.statusCode = 404)));
});
await once(server.listen(0, "127.0.0.1"), "listening");
const address = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`;

const browser = await chromium.launch({
  executablePath: execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" }).trim(),
  args: [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--host-resolver-rules=MAP plain.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ],
});
const page = await browser.newPage({ viewport: { width: 960, height: 600 } });
// With no graphics card, the first frame takes minutes.
page.setDefaultTimeout(240_000);

/** Fails at the page's first uncaught exception, panic or logged error. @type {Promise<never>} */
const failure = new Promise((_, fail) => {
  page.on("pageerror", fail);
  page.on("console", (message) => {
    // What has no arguments is the browser's own remark.
    if (message.args().length > 0 && /ERROR|panicked/.test(message.text())) fail(new Error(message.text()));
  });
});

/** Waits for something to hold in the page, and returns it. @param {string} expression @returns {Promise<any>} */
const until = async (expression) => (await page.waitForFunction(expression, null, { polling: 200 })).jsonValue();

/** @param {number} count */
const frames = (count) =>
  page.evaluate(async (left) => {
    while (left--) await new Promise(requestAnimationFrame);
  }, count);

/** The text of the first saved file whose path has this in it. @param {string} part @returns {string} */
const saved = (part) => `localStorage[Object.keys(localStorage).find((key) => key.includes(${JSON.stringify(part)}))]`;

/** Presses these together. @param {...string} codes */
async function tap(...codes) {
  // All at once, unlike `keyboard.press`, since keys that stay down over a slow frame repeat.
  await Promise.all([...codes.map((code) => page.keyboard.down(code)), ...codes.map((code) => page.keyboard.up(code))]);
  await Promise.all([frames(5), sleep(300)]);
}

/** A canvas has no labels to find. Each step gets frames of its own. @param {number} x @param {number} y */
async function click(x, y) {
  for (const step of [() => page.mouse.move(x, y), () => page.mouse.down(), () => page.mouse.up()]) {
    await step();
    await frames(3);
  }
}

/** @param {string} name */
async function look(name) {
  await frames(8);
  if (pictures) await page.screenshot({ path: join(pictures, `${name}.png`) });
  console.log(`ok: ${name}`);
}

/** @param {string} [fragment] @param {string} [site] */
async function load(fragment = "", site = address) {
  // A new fragment alone would not load the page again.
  await page.goto("about:blank");
  await page.goto(site + fragment);
  await until(`document.querySelector("#cover")?.hidden`);
  await frames(20);
}

/** A stored turn-by-turn run as turns. Its file counts in ticks. @param {string} level @returns {string[]} */
function turnsOf(level) {
  const stretches = readFileSync(join(root, `assets/runs/${level}-turn.ron`), "utf8").match(/inputs: "(.*)"/)?.[1] ?? "";
  const ticks = stretches.split(" ").flatMap((stretch) => Array(Number(stretch.split("*")[1] ?? 1)).fill(stretch.split("*")[0]));
  const turns = [];
  for (let tick = 0; tick < ticks.length; ) {
    turns.push(ticks[tick]);
    tick = JSON.parse(desktop(["simulate", level, "--clock", "turn", "--last", "--inputs", turns.join(" ")])).tick;
  }
  return turns;
}

/** @type {Record<string, string>} */
const KEYS = { N: "KeyW", NE: "KeyE", E: "KeyD", SE: "KeyC", S: "KeyS", SW: "KeyZ", W: "KeyA", NW: "KeyQ", ".": "Period", brake: "Space" };

async function play() {
  // Any address of the site shares its storage.
  await page.goto(`${address}icon.png`);
  await page.evaluate(`localStorage["dangerous-deliveries:/config/dangerous-deliveries/settings.ron"] = "(version: 2, clock: Turn)"`);
  await load();
  await look("title");

  await tap("Enter");
  for (const turn of turnsOf("first-day")) await tap(...(turn.endsWith("+") ? ["KeyF"] : []), KEYS[turn.replace("+", "")]);
  const run = JSON.parse(desktop(["verify", "-"], await until(saved(`${DATA}/replays/route-`))));
  assert.deepEqual(run, JSON.parse(desktop(["verify", join(root, "assets/runs/first-day-turn.ron")])));
  await sleep(8000);
  await look("lesson");

  // The picker opens on the first level that has no record.
  await load();
  for (const key of ["ArrowDown", "Enter"]) await tap(key);
  await look("routes");
  for (const key of ["Enter", "KeyD", "Escape"]) await tap(key);
  await until(`${saved("last.replay")}?.includes("Dead end")`);
  await look("reload");

  // A challenge is kept only once its run has been verified.
  const top = join(root, "assets/runs/rush-hour-real.ron");
  await load(`#${desktop(["share", top, "--name", "Ada"]).trim()}`);
  assert.equal(desktop(["verify", "-"], await until(saved("Ada on Rush hour"))), desktop(["verify", top]));
  await look("link");

  await page.evaluate(`for (let size = 1 << 22; size; size >>= 1) try { for (;;) localStorage["x" + localStorage.length] = "x".repeat(size) } catch {}`);
  assert.match(await page.evaluate(`ddFiles.put("${DATA}/file", new Uint8Array(99))`), /full/);
  for (const key of ["KeyD", "Escape"]) await tap(key);
  await look("full");
  await page.evaluate(`Object.keys(localStorage).filter((key) => key[0] === "x").forEach((key) => delete localStorage[key])`);

  await load();
  for (const key of ["ArrowDown", "Enter", "ArrowLeft", "KeyE"]) await tap(key);
  await look("editor");
  await click(520, 20);
  desktop(["verify", "-"], await until(saved("The solver on")));
  await look("solved");

  // Every buffer that is played says how loud it is.
  const listen = `{ const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...when) {
      if (this.context.state === "running") window.peak = Math.max(window.peak ?? 0, ...this.buffer.getChannelData(0));
      start.apply(this, when);
    } }`;
  await page.addInitScript(listen);
  await load();
  for (const key of [...Array(4).fill("ArrowDown"), "Enter", "Enter", "ShiftLeft", "ShiftRight", "Enter"]) await tap(key);
  // A pause keeps the round, once its countdown is over.
  for (let tries = 0; tries < 20 && !(await page.evaluate(saved("together-1.replay"))); tries++) {
    await Promise.all([frames(20), sleep(2000)]);
    await tap("Escape");
    await tap("Escape");
  }
  await look("split");
  assert.equal(JSON.parse(desktop(["verify", "-"], await until(saved("together-1.replay")))).seats.length, 4);
  await click(480, 300);
  await until("window.peak > 0.01");
  await look("sound");

  // Over plain http a page has no clipboard, unless it comes from 127.0.0.1.
  await load("", address.replace("127.0.0.1", "plain.test"));
  for (const key of ["ArrowDown", "Enter", "KeyC"]) await tap(key);
  const link = await until(`document.querySelector("dialog[open] textarea")?.value`);
  assert.match(desktop(["check", new URL(link).hash.slice(1)]), /ok/);
  await look("copy-by-hand");

  await page.addInitScript("HTMLCanvasElement.prototype.getContext = () => null");
  await page.reload();
  await until(`document.querySelector("#cover p")?.textContent.includes("WebGL 2")`);
  await look("no-webgl");
}

try {
  await Promise.race([play(), failure]);
} finally {
  await browser.close();
  server.close();
}
