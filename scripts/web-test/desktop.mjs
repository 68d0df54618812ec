// @ts-check
// The desktop program, which is the friend at the other end.

import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";

export const target = process.env.CARGO_TARGET_DIR ?? join(import.meta.dirname, "../../target");
const program = join(target, "debug/dangerous-deliveries");

/** A short street, since a browser with no graphics card draws a few frames a second. */
export const ERRAND = join(import.meta.dirname, "errand.ron");

const work = mkdtempSync(join(tmpdir(), "web-test-"));
process.on("exit", () => rmSync(work, { recursive: true }));

/** @param {string[]} words @param {string} [input] @returns {string} */
export const desktop = (words, input) => execFileSync(program, words, { input, encoding: "utf8" });

/** Rides a replay, a code or a link again. @param {string} run @returns {Record<string, any>} its summary */
export const verify = (run) => JSON.parse(desktop(["verify", "-"], run));

/** The code of Ada's run of the errand. @param {"real" | "turn"} clock @param {string} inputs */
export function challenge(clock, inputs) {
  const run = join(work, "run.replay");
  desktop(["simulate", ERRAND, "--clock", clock, "--inputs", inputs, "--last", "--record", run]);
  return desktop(["share", run, "--name", "Ada"]).trim();
}

/** @type {import("node:child_process").ChildProcess[]} */
const started = [];

export const stopAll = () => started.splice(0).forEach((child) => child.kill());

/** Runs a command beside the test, until it ends or `stopAll` is called. @param {string[]} words */
export function start(words) {
  const child = spawn(program, words);
  started.push(child);
  let said = "";
  child.stderr.on("data", (more) => (said += more));
  return {
    output: text(child.stdout),
    /** The pattern's group, once a whole line on stderr has it. @param {RegExp} pattern @returns {Promise<string>} */
    says: (pattern) =>
      new Promise((resolve, reject) => {
        const look = () => said.slice(0, said.lastIndexOf("\n") + 1).match(pattern)?.slice(1).forEach(resolve);
        look();
        child.stderr.on("data", look);
        child.on("close", () => reject(new Error(`${words[0]} has ended: ${said}`)));
      }),
  };
}
