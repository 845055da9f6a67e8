/**
 * Nertz in words.
 * @import { GameEvent } from "../../api/types.js"
 * @import { NertzView } from "./types.js"
 */

import { shortName, shortNames } from "../../cards/names.js";
import { nameOf } from "../../ui/seats.js";

const COST = "Each card left in a Nertz pile costs 2.";

export const ENDINGS = {
  nertz_called: `Nertz was called. ${COST}`,
  no_progress_possible: `No card could be played any more. ${COST}`,
  rotations_used_up: `Three rotations brought no progress. ${COST}`,
};

/** @param {NertzView} view */
export function status(view) {
  if (view.deadline?.kind === "countdown") return "Get ready";
  const { layouts } = view.board;
  const empty = layouts.findIndex((layout) => !layout.nertz_count);
  if (view.you !== null && !layouts[view.you].nertz_count) return "Call Nertz!";
  if (empty >= 0) return `${nameOf(view, empty)} can call Nertz`;
  const stuck = layouts.filter((layout) => layout.stuck).length;
  return stuck ? `${stuck} of ${layouts.length} stuck` : "Everyone plays";
}

/**
 * @param {GameEvent} event
 * @param {NertzView} view
 */
export function describe(event, view) {
  const who = nameOf(view, event.seat);
  switch (event.type) {
    case "layouts_dealt":
      return `Round ${event.round} is dealt`;
    case "countdown_ended":
      return "Play begins";
    case "played":
      return `${who} plays ${shortNames(event.cards)} from ${place(event.from)} to ${place(event.to)}`;
    case "flipped":
      return `${who} flips to ${shortName(event.top)}`;
    case "waste_turned":
      return `${who} turns the waste over`;
    case "stuck_said":
      return `${who} is stuck`;
    case "stuck_timed_out":
      return "Nobody has made progress for a while";
    case "rotated":
      return "Every stock shifts by one card";
    case "nertz_called":
      return `${who} calls Nertz!`;
    default:
      return null;
  }
}

/** @param {string} name */
function place(name) {
  const [kind, index] = name.split(":");
  if (kind === "work") return `work pile ${Number(index) + 1}`;
  return { nertz: "the Nertz pile", waste: "the waste" }[kind] ?? "a foundation";
}
