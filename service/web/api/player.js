/** The player whom this browser speaks for. */

import { recall, remember } from "./storage.js";

/** @typedef {{id: string, name: string, token: string}} Player */

/** @returns {Player | null} */
export function me() {
  return recall("player");
}

/** @param {Player | null} player */
export function become(player) {
  if (player?.id !== me()?.id) remember("unsaved-code", null);
  remember("player", player);
  remember("signed-out", null);
}

/** @param {{id: string, name: string}} account  As the server has it now. */
export function learnName({ id, name }) {
  const player = me();
  if (player?.id === id && player.name !== name) become({ ...player, name });
}

/** The server no longer knows this browser's token. */
export function loseToken() {
  const name = me()?.name;
  become(null);
  remember("signed-out", name);
}

/** @returns {string | null} The name of the player whose token was lost. */
export function signedOutAs() {
  return recall("signed-out");
}
