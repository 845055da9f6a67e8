/**
 * The moves around this moment, in words.
 * @import { Frame } from "../api/types.js"
 * @import { Setting } from "../table/setting.js"
 */

import { isRoutine } from "../table/words.js";
import { h } from "../ui/dom.js";
import { colourOf } from "../ui/seats.js";
import { lineOf } from "../ui/sentences.js";

/**
 * @param {Setting} setting
 * @param {Frame[]} frames
 * @param {number} now  The `seq` of the moment that is shown.
 * @param {(seq: number) => unknown} seek
 */
export function moveList(setting, frames, now, seek) {
  const lines = frames.filter(({ event }) => !isRoutine(setting, event));
  const current = lines.findLast(({ seq }) => seq <= now);
  const items = lines.map((line) => {
    const { seq, event, reverted_by: undo } = line;
    const text = lineOf(event);
    const props = {
      class: seq > now && "later",
      "aria-current": line === current ? "step" : null,
      vars: { seat: typeof event.seat === "number" ? colourOf(event.seat) : "transparent" },
      onclick: () => seek(seq),
    };
    const words = undo ? [h("s", {}, text), " ", h("span.tag", {}, "undone")] : text;
    return h("li", { key: seq }, h("button", props, h("small", {}, seq), h("span", {}, words)));
  });
  return h("ol.moves", { "aria-label": "Moves" }, items);
}

/**
 * Scrolls the list alone, where `scrollIntoView` would move the whole page on a phone.
 * @param {HTMLElement} root
 */
export function centreCurrentMove(root) {
  const list = root.querySelector(".moves");
  const current = list?.querySelector("[aria-current]");
  if (list && current instanceof HTMLElement) {
    list.scrollTop = current.offsetTop - list.clientHeight / 2;
  }
}
