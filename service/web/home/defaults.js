/**
 * What the web app asks for where the API's own default is less safe, and the paces of a table.
 * @import { OptionValue } from "../api/types.js"
 */

const HOUR = 3600;
const DAY = 24 * HOUR;

/**
 * @param {boolean} hostPlays
 * @returns {Record<string, OptionValue>}
 */
export function fairOptions(hostPlays) {
  return {
    latecomers: "between_rounds",
    shuffle: "by_round",
    broadcast_hands: hostPlays ? "own" : "all",
  };
}

/**
 * Each sets every clock of a game of turns, since one that is left short spoils the others.
 * @type {Record<string, {label: string, seconds: Record<string, number>}>}
 */
export const PACES = {
  live: {
    label: "Live: 90 seconds a turn",
    seconds: { turn_seconds: 90, buy_seconds: 5, break_seconds: 15, undo_seconds: 30 },
  },
  relaxed: {
    label: "Relaxed: 10 minutes a turn",
    seconds: { turn_seconds: 600, buy_seconds: 60, break_seconds: 300, undo_seconds: 300 },
  },
  daily: {
    label: "By the day: a day a turn",
    seconds: { turn_seconds: DAY, buy_seconds: 12 * HOUR, break_seconds: DAY, undo_seconds: DAY },
  },
};
