// @ts-check
// What comes to the game from outside: a link, a file, and the page's own notices.

import { forgetPlace, visitors } from "./files.js";
import { say } from "./language.js";

const picker = /** @type {HTMLInputElement} */ (document.querySelector("#picker"));

/** The paths of files that the game has yet to open. @type {string[]} */
const arrivals = [];

/** What the player has yet to be told. @type {string[]} */
export const notices = [];

/** The part after `#` of the latest link, until it has led somewhere. */
export const link = { unopened: "" };

/** @param {string} name @param {Uint8Array} bytes */
function admit(name, bytes) {
  visitors.set(name, bytes);
  arrivals.push(name);
}

/** @param {File | undefined} file */
async function admitFile(file) {
  if (file) admit(file.name, new Uint8Array(await file.arrayBuffer()));
}

function followLink() {
  if (location.hash.length < 2) return;
  link.unopened = location.hash;
  forgetPlace();
  admit("The link", new TextEncoder().encode(location.hash));
}

function nextFile() {
  // Or a reload would start the race again. Until now it is wanted, should the download fail.
  if (location.hash && location.hash === link.unopened) history.replaceState(null, "", location.pathname + location.search);
  return arrivals.shift();
}

function chooseFile() {
  picker.value = "";
  try {
    picker.showPicker();
  } catch {
    notices.push(say("page-no-dialog"));
  }
}

export function incoming() {
  addEventListener("hashchange", followLink);
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    admitFile(event.dataTransfer?.files[0]);
  });
  picker.addEventListener("change", () => admitFile(picker.files?.[0]));
  followLink();
  return { nextFile, chooseFile, nextNotice: () => notices.shift() };
}
