// @ts-check
// The page in a browser, used as a player would: by the words on the screen.

import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { Thumbs } from "./thumbs.mjs";

/**
 * @typedef {import("playwright-core").BrowserContextOptions} Device
 * @typedef {import("./site.mjs").Site} Site
 * @typedef {{ device: Device, play: (game: Game, site: Site) => Promise<void> }} Scenario
 * @typedef {import("../../crates/launcher/web/words.js").Words} Words
 */

export const DESKTOP = { viewport: { width: 800, height: 500 } };
export const PORTRAIT = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
export const LANDSCAPE = { ...PORTRAIT, viewport: { width: 740, height: 360 } };

/** In milliseconds. With no graphics card, the first frame can take a minute. */
const PATIENCE = 120_000;

const SETTINGS = "dangerous-deliveries:/config/dangerous-deliveries/settings.ron";

/** It can reach no host but this machine. `plain.test` is that too, but not a secure origin. */
export const launch = () =>
  chromium.launch({
    executablePath: execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" }).trim(),
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--host-resolver-rules=MAP plain.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ],
  });

/** Stands in for what a headless browser lacks: a share sheet, and ears. */
function addSheetAndEars() {
  const page = /** @type {any} */ (globalThis);
  navigator.share = async (data) => void (page.shared = { ...data, isByPress: navigator.userActivation.isActive });
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...when) {
    page.audio = this.context;
    if (this.context.state === "running") page.loudest = Math.max(page.loudest ?? 0, ...(this.buffer?.getChannelData(0) ?? []));
    start.apply(this, when);
  };
}

export class Game {
  /** @param {import("playwright-core").Browser} browser @param {Device} device @param {Site} site @param {string} [pictures] */
  static async on(browser, device, site, pictures) {
    const page = await (await browser.newContext(device)).newPage();
    page.setDefaultTimeout(PATIENCE);
    await page.addInitScript(addSheetAndEars);
    return new Game(page, await page.context().newCDPSession(page), device, site, pictures);
  }

  /**
   * @param {import("playwright-core").Page} page @param {import("playwright-core").CDPSession} session
   * @param {Device} device @param {Site} site @param {string} [pictures] the start of their paths
   */
  constructor(page, session, device, site, pictures) {
    this.page = page;
    this.session = session;
    this.device = device;
    this.site = site;
    this.pictures = pictures;
    this.thumbs = new Thumbs(session);
    /** Fails at the page's first uncaught exception, panic or logged error. @type {Promise<never>} */
    this.failure = new Promise((_, fail) => {
      page.on("pageerror", fail);
      // What has no arguments is the browser's own remark.
      page.on("console", (it) => it.args().length > 0 && /ERROR|panicked/.test(it.text()) && fail(new Error(it.text())));
    });
  }

  /** Loads the page. A first visit gets these fields for its settings. */
  async open({ link = this.site.address, settings = "graphics: (quality: Low, render_scale: 0.4)" } = {}) {
    await this.page.addInitScript(([key, text]) => void (localStorage[key] ??= text), [SETTINGS, `(version: 3, ${settings})`]);
    await this.page.goto(link);
    await this.started();
  }

  started = () => this.until(`document.querySelector("#cover")?.hidden`);

  /** Waits for something to hold in the page, and returns it. @param {string} expression @returns {Promise<any>} */
  until = async (expression) => (await this.page.waitForFunction(expression, null, { polling: 200 })).jsonValue();

  /** The text of the first saved file whose path has this in it, once there is one. @param {string} part */
  saved = (part) => this.until(`localStorage[Object.keys(localStorage).find((key) => key.includes(${JSON.stringify(part)}))]`);

  /** What the next frame says. @returns {Promise<Words[]>} */
  words = () => this.page.evaluate("ddHost.readScreen()");

  /** @param {string | RegExp} wanted a whole text, or a pattern */
  async shows(wanted) {
    return (await this.words()).some((words) => words.isInView && matches(words, wanted));
  }

  /** Waits for the topmost such words to show and to come to rest. @param {string | RegExp} wanted */
  async find(wanted) {
    let before;
    for (const began = Date.now(); ; ) {
      const all = await this.words();
      const now = all.findLast((words) => words.isInView && matches(words, wanted));
      if (now && before && Math.hypot(now.x - before.x, now.y - before.y) < 2) return now;
      if (Date.now() - began > PATIENCE / 2) throw new Error(`no ${wanted} in ${JSON.stringify(all.map((it) => it.text))}`);
      before = now;
    }
  }

  /** Taps or clicks on words. @param {string | RegExp} wanted */
  async choose(wanted) {
    const { x, y } = await this.find(wanted);
    if (this.device.hasTouch) {
      await this.thumbs.tap({ x, y });
    } else {
      await this.page.mouse.move(x, y);
      await this.frames(2);
      await Promise.all([this.page.mouse.down(), this.page.mouse.up()]);
    }
    await this.frames(2);
  }

  /** Presses these together, and lets go within the frame. @param {...string} codes */
  async press(...codes) {
    const { keyboard } = this.page;
    await Promise.all([...codes.map((code) => keyboard.down(code)), ...codes.map((code) => keyboard.up(code))]);
    await this.frames(3);
  }

  /** @param {number} count */
  async frames(count) {
    while (count--) await this.words();
  }

  /** Lets at least so much of the game's time pass, of which a frame holds a quarter of a second at most. @param {number} seconds */
  wait = (seconds) => Promise.all([sleep(seconds * 1000), this.frames(Math.ceil(seconds * 4) + 1)]);

  /** @param {string} name */
  async picture(name) {
    if (this.pictures) await this.page.screenshot({ path: `${this.pictures}-${name}.png` });
  }
}

/** @param {Words} words @param {string | RegExp} wanted */
const matches = ({ text }, wanted) => (typeof wanted === "string" ? text === wanted : wanted.test(text));
