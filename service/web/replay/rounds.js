/**
 * Which rounds a game has had. A fork starts at the round that it was taken from, so a count of
 * its scores says nothing about their rounds.
 * @import { GameEvent, View } from "../api/types.js"
 */

import { hasEnded } from "../api/stream.js";

/**
 * Whether a round has no secrets left, and can be played again.
 * @param {View} latest
 * @param {number} round
 */
export function isOver(latest, round) {
  return round < latest.round || latest.status === "break" || hasEnded(latest);
}

/**
 * The round of each score.
 * @param {GameEvent[]} events
 * @returns {number[]}
 */
export function scoredRounds(events) {
  return events.filter(({ type }) => type === "round_ended").map(({ round }) => round);
}
