// @ts-check
// The page's own words, in the language that the game last spoke or else in the browser's, and the
// fonts that the game asks for.

import { messages } from "./messages.js";

const KEPT_AS = "dangerous-deliveries-language";

function firstTag() {
  const wanted = [...navigator.languages];
  try {
    wanted.unshift(localStorage.getItem(KEPT_AS) ?? "");
  } catch {
    // The browser blocks this page's storage.
  }
  const tags = Object.keys(messages);
  const nearest = (/** @type {string} */ tag) =>
    tags.find((it) => it === tag) ?? tags.find((it) => it.split("-")[0] === tag.split("-")[0]);
  return wanted.map(nearest).find(Boolean) ?? "en";
}

/** @param {string} key @param {Record<string, string>} [values] */
export function say(key, values = {}) {
  const text = messages[document.documentElement.lang]?.[key] ?? messages.en[key];
  return text.replace(/\{ *\$(\w+) *\}/g, (_, name) => values[name]);
}

/** @param {string} tag */
function speak(tag) {
  document.documentElement.lang = tag;
  for (const it of document.querySelectorAll("[data-say]")) it.textContent = say(it.getAttribute("data-say") ?? "");
  document.querySelector("#text-field input")?.setAttribute("aria-label", say("page-text"));
}

speak(firstTag());

export function language() {
  /** Each is undefined while it is on its way, and empty if it failed. @type {Map<string, Uint8Array | undefined>} */
  const files = new Map();

  /** @param {string} path */
  async function download(path) {
    const response = await fetch(new URL(path, import.meta.url));
    return new Uint8Array(response.ok ? await response.arrayBuffer() : []);
  }

  return {
    /** @param {string} tag */
    setLanguage(tag) {
      speak(tag);
      try {
        localStorage.setItem(KEPT_AS, tag);
      } catch {
        // The next visit loads in the browser's language.
      }
    },

    /** @param {string} path */
    fetched(path) {
      if (!files.has(path)) {
        files.set(path, undefined);
        download(path).catch(() => new Uint8Array()).then((bytes) => files.set(path, bytes));
      }
      const bytes = files.get(path);
      if (bytes?.length === 0) files.delete(path);
      return bytes;
    },
  };
}
