/**
 * The round's moves so far.
 * @import { GameEvent } from "../../api/types.js"
 * @import { RummyView } from "./types.js"
 */

import { h } from "../../ui/dom.js";
import { describe } from "./words.js";

const MOST_EVENTS = 200;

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
 * @param {RummyView} view
 * @param {GameEvent[]} log
 * @param {boolean} spoken
 */
export function newsOf(view, log, spoken) {
  // Each seat shows its own pass, and a line for every one would bury the moves.
  const lines = log.map((event) => {
    const line = event.answer !== "pass" && describe(event, view);
    return line && h("li", { key: event.seq }, line);
  });
  return h(
    "div.news",
    { role: "group", "aria-label": "News", tabindex: 0 },
    h("ol", { "aria-label": "Latest moves", "aria-live": spoken ? "polite" : null }, lines),
  );
}
