// @ts-check
// The game's files, for `dd_level::file::store`. Saves go to localStorage, and exports are downloaded.

const PREFIX = "dangerous-deliveries:";

/** What was dropped on the page, which is not kept. @type {Map<string, Uint8Array>} */
export const visitors = new Map();

/** What is in this folder lasts as long as the tab. */
const TAB = "/tab/";

/** Even naming `localStorage` throws where it is blocked. @returns {Storage | undefined} */
function storage(path = "") {
  try {
    return path.startsWith(TAB) ? sessionStorage : localStorage;
  } catch {
    return undefined;
  }
}

/** @param {string} name @param {Uint8Array} bytes */
function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The game will start on its title screen. */
export const forgetPlace = () => files.forget(`${TAB}bookmark.ron`);

export const files = {
  /** @param {string} path @returns {Uint8Array | undefined} */
  get(path) {
    const text = storage(path)?.getItem(PREFIX + path);
    return typeof text === "string" ? new TextEncoder().encode(text) : visitors.get(path);
  },

  /** @param {string} path @returns {boolean} */
  has: (path) => visitors.has(path) || typeof storage(path)?.getItem(PREFIX + path) === "string",

  /** @param {string} path @param {Uint8Array} bytes @returns {string | undefined} why not */
  put(path, bytes) {
    const [, exported] = path.split("/exports/");
    if (exported) return void download(exported, bytes);
    try {
      /** @type {Storage} */ (storage(path)).setItem(PREFIX + path, new TextDecoder().decode(bytes));
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      return isFull ? "the browser's storage for this page is full" : "the browser blocks this page's storage";
    }
  },

  /** @param {string} path */
  forget: (path) => storage(path)?.removeItem(PREFIX + path),

  /** @returns {string[]} */
  paths: () => Object.keys(storage() ?? {}).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length)),
};
