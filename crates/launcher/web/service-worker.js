// Keeps the game for use offline. `scripts/web` fills in the two constants.
//
// Each version's code is in a folder of its own, which only its own index.html names, so a page can
// never be given a file of another. A version is served once all of it has been kept.

const VERSION = "@VERSION@";
const FILES = "@FILES@".split(" ");

/** Other games may share the origin. */
const PREFIX = `${registration.scope} `;
const CACHE = PREFIX + VERSION;

async function keepAll() {
  const index = await fetch("./", { cache: "no-cache" });
  // A host may be halfway through an upload.
  if (!(await index.clone().text()).includes(VERSION)) throw new Error("index.html is of another version");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: file.startsWith(VERSION) ? "default" : "no-cache" })));
  await cache.put("./", index);
  await skipWaiting();
}

async function answer(request) {
  const isPage = request.mode === "navigate" && ["./", "index.html"].some((name) => isAt(request, name));
  const options = { ignoreVary: true };
  const own = await caches.match(isPage ? "./" : request, { ...options, cacheName: CACHE });
  // A page of an older version is still running, and starts a worker.
  return own ?? (isPage ? undefined : await caches.match(request, options)) ?? download(request);
}

/** A language's fonts are kept once they have been asked for. */
async function download(request) {
  const response = await fetch(request);
  if (response.ok && request.url.startsWith(`${registration.scope}${VERSION}/fonts/`)) {
    await (await caches.open(CACHE)).put(request, response.clone()).catch(() => {});
  }
  return response;
}

const isAt = (request, name) => new URL(request.url).pathname === new URL(name, registration.scope).pathname;

/** A page says which version it is. Once it is the only one, and of this version, the older ones can go. */
async function hear({ data: version, source }) {
  source.postMessage(VERSION);
  if (version !== VERSION || registration.installing || registration.waiting) return;
  if ((await clients.matchAll()).length > 1) return;
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.waitUntil(hear(event)));
addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(registration.scope)) event.respondWith(answer(event.request));
});
