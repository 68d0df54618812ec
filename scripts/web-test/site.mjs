// @ts-check
// Serves target/web as a web host would, in a folder of its own.

import { once } from "node:events";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { target } from "./desktop.mjs";

const BUILT = join(target, "web");
const FOLDER = "/game/";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".json": "application/json", ".png": "image/png", ".jpg": "image/jpeg" };

export class Site {
  #built = /** @type {string} */ (readdirSync(BUILT).find((name) => name.startsWith("v-")));
  #server = createServer((request, response) => this.#answer(request, response));

  /** Change it to publish another version, in place of this one. */
  version = this.#built;
  /** While it is false, the host does not answer. */
  isUp = true;
  address = "";

  static async serve() {
    const site = new Site();
    await once(site.#server.listen(0, "127.0.0.1"), "listening");
    site.address = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (site.#server.address()).port}${FOLDER}`;
    return site;
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /** @param {import("node:http").IncomingMessage} request @param {import("node:http").ServerResponse} response */
  #answer(request, response) {
    if (!this.isUp) return void response.destroy();
    const path = new URL(request.url ?? "", this.address).pathname;
    const name = path.slice(FOLDER.length) || "index.html";
    const file = join(BUILT, name.replace(this.version, this.#built));
    const isWithdrawn = name.startsWith("v-") && !name.startsWith(this.version);
    if (!path.startsWith(FOLDER) || isWithdrawn || !existsSync(file)) return void response.writeHead(404).end();
    response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream");
    if (existsSync(`${file}.br`) && /\bbr\b/.test(`${request.headers["accept-encoding"]}`)) {
      response.setHeader("Content-Encoding", "br").end(readFileSync(`${file}.br`));
    } else if (["index.html", "service-worker.js"].includes(name)) {
      response.end(readFileSync(file, "utf8").replaceAll(this.#built, this.version));
    } else {
      response.end(readFileSync(file));
    }
  }
}
