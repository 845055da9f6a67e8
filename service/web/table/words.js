/**
 * What happens at any table, in words.
 * @import { GameEvent, View } from "../api/types.js"
 * @import { Setting } from "./setting.js"
 */

import { labelOf, nameOf, namesOf } from "../ui/seats.js";

const NEWS = [
  ...["player_seated", "bot_seated", "seat_left", "host_changed", "stand_in_began"],
  ...["undo_applied", "undo_rejected", "undo_lapsed", "host_claim_ended"],
];

/**
 * Whether the players of a running game are told of it, since the board would not show it.
 * @param {GameEvent} event
 */
export function isNews(event) {
  return NEWS.includes(event.type) || Boolean(event.outage_ms);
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
 * @param {Setting} setting
 * @param {string | null} result
 */
export function endingOf({ game }, result) {
  if (result === "event_cap") return "The round reached its limit of moves.";
  return game.endings[result ?? ""] ?? "";
}

/**
 * @param {Setting} setting
 * @param {GameEvent} event
 * @param {View} view
 * @param {View} [before]  An earlier view, which knows the label of a player who leaves.
 * @returns {string | null}
 */
export function describe(setting, event, view, before = view) {
  const who = nameOf(view, event.seat);
  switch (event.type) {
    case "table_opened":
      return "The table opens";
    case "player_seated":
    case "bot_seated":
      return `${labelOf(view, event.player, event.name)} sits down`;
    case "seat_left": {
      if (event.reason === "replaced") return null;
      const name = labelOf(before, event.player, event.name);
      return event.reason === "left" ? `${name} leaves` : `The host removes ${name}`;
    }
    case "host_changed":
      return `${labelOf(view, event.host, "Another player")} is host now`;
    case "host_claimed":
      return `${labelOf(view, event.player, "A player")} claims the host’s role`;
    case "host_claim_ended":
      return "The host is here";
    case "host_claim_delayed":
      return "The server was out, and the host has the time back";
    case "invite_replaced":
      return "The host replaces the invite link";
    case "round_ended":
      return `Round ${event.round} ends. ${endingOf(setting, event.reason)}`;
    case "player_ready":
      return `${who} is ready`;
    case "game_finished":
      return verdict({ ...view, winners: event.winners });
    case "game_abandoned":
      return event.closed ? "The host closes the table" : "The game is abandoned";
    case "stand_in_began":
      return `A bot stands in for ${who}`;
    case "stand_in_ended":
      return `${who} is back`;
    case "paused":
      return "The game is paused";
    case "unpaused":
      return event.outage_ms
        ? "The server was out, and every clock has its time back"
        : "Play goes on";
    case "undo_requested":
      return `${who} asks for an undo${event.reason ? `: “${event.reason}”` : ""}`;
    case "undo_voted":
      return `${who} ${event.approve ? "approves" : "refuses"} the undo`;
    case "undo_applied":
      return "The move is taken back";
    case "undo_rejected":
      return "The undo is refused";
    case "undo_lapsed":
      return "The undo was not decided in time";
    default:
      return setting.game.describe(event, view);
  }
}
