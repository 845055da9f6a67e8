/**
 * How any table stands, in words, and which of its events are worth telling.
 * @import { GameEvent, View } from "../api/types.js"
 * @import { Setting } from "./setting.js"
 */

import { namesOf } from "../ui/seats.js";
import { isOnBoard } from "../ui/sentences.js";

const NEWS = [
  ...["player_seated", "bot_seated", "seat_left", "host_changed", "stand_in_began"],
  ...["undo_applied", "undo_rejected", "undo_lapsed", "host_claim_ended"],
];

/**
 * Whether the players of a running game are told of it, since the board would not show it.
 * @param {GameEvent} event
 */
export function isNews(event) {
  return (NEWS.includes(event.type) && !makesWay(event)) || Boolean(event.outage_ms);
}

/**
 * @param {Setting} setting
 * @param {View} view
 */
export function statusOf({ game }, view) {
  if (view.status === "lobby") return "Waiting to start";
  if (view.status === "abandoned") return "Abandoned";
  if (view.status === "finished") return verdict(view);
  if (view.paused) return "Paused";
  if (view.undo) return "Undo vote";
  return view.status === "break" ? "Round over" : game.status(view);
}

/** @param {View} view */
export function verdict(view) {
  return `${namesOf(view, view.winners)} ${view.winners.length > 1 ? "share the win" : "wins"}`;
}

/**
 * Whether a list of what happened leaves it out, since the events around it say as much.
 * @param {Setting} setting
 * @param {GameEvent} event
 */
export function isRoutine({ game }, event) {
  return isOnBoard(event) ? game.isRoutine(event) : makesWay(event);
}

/**
 * A bot's leaving, which the arrival of its seat's new player tells of.
 * @param {GameEvent} event
 */
function makesWay({ type, reason }) {
  return type === "seat_left" && reason === "replaced";
}

export const IMPORTED =
  "Imported from a file. This server did not see it played, and it counts in no standings.";
