/**
 * The server's sentence for each event, from `?text=true`, as the app's lists show it.
 * @import { GameEvent } from "../api/types.js"
 */

const OF_THE_TABLE =
  /^(table_|undo_|host_|invite_|stand_in_|seat_|player_|bot_|game_|round_ended|paused|unpaused)/;

/**
 * With no full stop, and with suits that a phone does not draw as emoji.
 * @param {GameEvent} event
 */
export function lineOf({ text = "" }) {
  return withTextSuits(text.replace(/\.$/, ""));
}

/** @param {string} text */
export function withTextSuits(text) {
  return text.replace(/[♠♥♦♣](?![\ufe0e\ufe0f])/g, "$&\ufe0e");
}

/**
 * Whether it is one of the game's own, which an undo can take back.
 * @param {GameEvent} event
 */
export function isOnBoard({ type }) {
  return !OF_THE_TABLE.test(type);
}
