/**
 * Nertz in words.
 * @import { GameEvent } from "../../api/types.js"
 * @import { Sum } from "../game.js"
 * @import { NertzView } from "./types.js"
 */

import { nameOf } from "../../ui/seats.js";
import { counted } from "../../ui/words.js";

/**
 * @param {NertzView} view
 * @param {GameEvent[]} log
 */
export function ending(view, log) {
  switch (view.round_result) {
    case "nertz_called": {
      const call = log.findLast((event) => event.type === "nertz_called");
      const seat = call?.seat ?? callerOf(view);
      if (seat === null) return "Nertz was called.";
      const [who, whose] = seat === view.you ? ["You", "your"] : [nameOf(view, seat), "their"];
      return `${who} emptied ${whose} Nertz pile and called Nertz.`;
    }
    case "no_progress_possible":
      return "Nobody called Nertz: the table was stuck, and no card could be played any more.";
    case "rotations_used_up":
      return "Nobody called Nertz: the table was still stuck after the stocks had shifted three times.";
    default:
      return "Nobody called Nertz: the round was stopped, and scored as it stood.";
  }
}

/**
 * @param {NertzView} view
 * @param {number} seat
 * @returns {Sum}
 */
export function sum(view, seat) {
  const { played, nertz_count: left } = view.board.layouts[seat];
  /** @type {Sum["parts"]} */
  const parts = [[`${counted(played, "card")} on the foundations`, played]];
  const [penalty, bonus] = [view.options.nertz_penalty, view.options.call_bonus].map(Number);
  if (left && penalty) parts.push([`${left} left in the Nertz pile`, -penalty * left]);
  if (bonus && callerOf(view) === seat) parts.push(["Calling Nertz", bonus]);
  return { parts };
}

/**
 * The seat that called, if the view tells. Of several with an empty pile, only a bonus marks it.
 * @param {NertzView} view
 */
function callerOf({ board: { layouts }, seats, round_result }) {
  if (round_result !== "nertz_called") return null;
  const emptied = [...layouts.keys()].filter((seat) => !layouts[seat].nertz_count);
  if (emptied.length === 1) return emptied[0];
  return emptied.find((seat) => Number(seats[seat].scores.at(-1)) > layouts[seat].played) ?? null;
}

/** @param {NertzView} view */
export function status(view) {
  if (view.deadline?.kind === "countdown") return "Get ready";
  const { layouts } = view.board;
  const empty = layouts.findIndex((layout) => !layout.nertz_count);
  if (view.you !== null && !layouts[view.you].nertz_count) {
    return view.options.call_bonus
      ? `Call Nertz for ${view.options.call_bonus} more!`
      : "Call Nertz!";
  }
  if (empty >= 0) return `${nameOf(view, empty)} can call Nertz`;
  const stuck = layouts.filter((layout) => layout.stuck).length;
  return stuck ? `${stuck} of ${layouts.length} stuck` : "All play";
}
