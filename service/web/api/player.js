/** The player whom this browser speaks for. */

import { recall, remember } from "./storage.js";

/** @typedef {{id: string, name: string, token: string}} Player */

/** @returns {Player | null} */
export function me() {
  return recall("player");
}

/** @param {Player | null} player */
export function become(player) {
  remember("player", player);
}
