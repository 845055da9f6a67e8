/**
 * The round's moves so far.
 * @import { GameEvent } from "../../api/types.js"
 */

import { h } from "../../ui/dom.js";
import { isOnBoard, lineOf } from "../../ui/sentences.js";

const MOST_EVENTS = 200;
const ROUTINE = ["draw_deferred", "offer_declined", "turn_began"];

/** @param {GameEvent} event */
export function isRoutine({ type, count }) {
  return ROUTINE.includes(type) || (type === "extras_taken" && !count);
}

/**
 * For a replay, which gives no log: what has been seen since the last jump, less what was undone.
 * @param {GameEvent[]} log
 * @param {GameEvent[]} events
 */
export function extended(log, events) {
  let kept = events.length ? log : [];
  for (const event of events) {
    if (event.type === "undo_applied") kept = kept.filter(({ seq }) => seq <= event.to_seq);
    else kept = event.type === "hands_dealt" ? [event] : [...kept, event];
  }
  return kept.slice(-MOST_EVENTS);
}

/**
 * @param {GameEvent[]} log
 * @param {boolean} spoken
 */
export function newsOf(log, spoken) {
  // Each seat shows its own pass, and a line for every one would bury the moves.
  const lines = log
    .filter((event) => isOnBoard(event) && !isRoutine(event) && event.answer !== "pass")
    .map((event) => h("li", { key: event.seq }, lineOf(event)));
  return h(
    "div.news",
    { role: "group", "aria-label": "News", tabindex: 0 },
    h("ol", { "aria-label": "Latest moves", "aria-live": spoken ? "polite" : null }, lines),
  );
}
