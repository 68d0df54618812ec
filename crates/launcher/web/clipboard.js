// @ts-check
// Copying and pasting. After a touch, copying opens the share sheet.

import { notices } from "./incoming.js";
import { canvas } from "./screen.js";
import { say } from "./language.js";

const byHand = /** @type {HTMLDialogElement} */ (document.querySelector("#by-hand"));
const shown = /** @type {HTMLTextAreaElement} */ (byHand.querySelector("textarea"));

/** What the Paste button has read. @type {string[]} */
const pastes = [];

let isByTouch = false;

async function readClipboard() {
  try {
    pastes.push(await navigator.clipboard.readText());
  } catch {
    notices.push(say(isByTouch ? "page-no-clipboard-by-touch" : "page-no-clipboard"));
  }
}

/** @param {string} text @returns {Promise<boolean>} whether the player saw the sheet */
async function share(text) {
  try {
    // Chats show a preview of what comes as a link.
    await navigator.share(/^https?:\S+$/.test(text) ? { url: text } : { text });
    return true;
  } catch (error) {
    return error instanceof DOMException && error.name === "AbortError";
  }
}

/** @param {string} text @param {string} notice for once it has been copied */
async function writeClipboard(text, notice) {
  if (isByTouch && "share" in navigator && (await share(text))) return;
  try {
    await navigator.clipboard.writeText(text);
    notices.push(notice);
  } catch {
    shown.value = text;
    byHand.showModal();
    shown.select();
  }
}

export function clipboard() {
  canvas.addEventListener("pointerdown", (event) => (isByTouch = event.pointerType === "touch"));
  canvas.addEventListener("keydown", () => (isByTouch = false));
  byHand.addEventListener("close", () => canvas.focus());
  // A page that is served over plain http has no clipboard, and `bevy_egui` uses it unchecked.
  if (!navigator.clipboard) {
    const refuse = () => Promise.reject(new Error("the page is not secure"));
    Object.defineProperty(navigator, "clipboard", { value: { readText: refuse, writeText: refuse } });
  }
  const address = () => location.origin + location.pathname;
  return { readClipboard, writeClipboard, address, nextPaste: () => pastes.shift() };
}
