// @ts-check
// Has the service worker keep this version, and moves to a newer one when the game allows.

import { showCover } from "./cover.js";
import { link } from "./incoming.js";
import { say } from "./language.js";

/** The name of this version's folder. */
const VERSION = new URL(".", import.meta.url).pathname.split("/").at(-2);

let isOutdated = false;

function register() {
  const { serviceWorker } = navigator;
  let hasChanged = false;
  const report = () => serviceWorker.controller?.postMessage(VERSION);
  serviceWorker.addEventListener("controllerchange", () => {
    hasChanged = true;
    report();
  });
  // A worker that was here before the page may be the older of the two.
  serviceWorker.onmessage = ({ data: latest }) => (isOutdated = hasChanged && latest !== VERSION);
  report();
  const look = () => serviceWorker.register("service-worker.js").then((it) => it.update()).catch(() => {});
  look();
  // An installed game may go weeks without being loaded again.
  document.addEventListener("visibilitychange", () => document.hidden || look());
  addEventListener("online", look);
}

/** The game calls it in every frame. @param {boolean} isAllowed */
function allowUpdate(isAllowed) {
  if (!isAllowed) link.unopened = "";
  if (!isAllowed || !isOutdated) return;
  isOutdated = false;
  showCover(say("page-updating"), { isBusy: true });
  // A link from a newer game may open in the new version.
  history.replaceState(null, "", location.pathname + location.search + link.unopened);
  location.reload();
}

export function updates() {
  // Over plain http there is none.
  if ("serviceWorker" in navigator) register();
  return { allowUpdate };
}
