// @ts-check
// Starts the program for one long job, such as the solver's. An empty message says that it has ended.

import start from "./game.js";

/** @param {MessageEvent<{ module: WebAssembly.Module, name: string, work: string }>} event */
onmessage = async ({ data: { module, name, work } }) => {
  const order = (/** @type {string} */ wanted) => (wanted === name ? work : undefined);
  const tell = (/** @type {string} */ news) => postMessage(news);
  Object.assign(globalThis, { ddHost: { order, tell } });
  await start({ module_or_path: module }).finally(() => tell(""));
};
