// @ts-check
// Runs the game's long jobs in workers.

/** @param {WebAssembly.Module} module */
export function jobs(module) {
  /** @type {Array<{ worker: Worker, news: string[] }>} */
  const running = [];
  return {
    /** @param {string} name @param {string} work @returns {number} */
    hire(name, work) {
      const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      const job = { worker, news: /** @type {string[]} */ ([]) };
      worker.onmessage = ({ data }) => job.news.push(data);
      worker.onerror = () => job.news.push("");
      worker.postMessage({ module, name, work });
      return running.push(job) - 1;
    },
    /** @param {number} id */
    hear: (id) => running[id].news.shift(),
    /** @param {number} id */
    dismiss(id) {
      running[id].worker.terminate();
      delete running[id];
    },
    order: () => undefined,
  };
}
