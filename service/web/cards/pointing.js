/**
 * Pointing out a move on a board, for a hint or a remark.
 * @import { Move, View } from "../api/types.js"
 * @import { Coach } from "../games/game.js"
 */

import { ARROW_PX, keepRings } from "../ui/rings.js";

/** A chosen card stands out of its row by less than this. */
const SAME_ROW_PX = 14;
const SAME_COLUMN_PX = 4;

/**
 * @param {HTMLElement} board
 * @param {Coach} coach
 * @param {() => {view: View, move: Move} | null} current
 * @returns {() => void} Draws the rings at once.
 */
export function pointOut(board, coach, current) {
  return keepRings(() => {
    const now = current();
    if (!now) return [];
    const { press, target } = coach.parts(board, now.view, now.move);
    const rings = [
      ...press.flatMap((each) => (each ? { box: uncovered(each) } : [])),
      ...(target ? [{ box: target.getBoundingClientRect(), dashed: true }] : []),
    ];
    const { top, bottom } = board.getBoundingClientRect();
    return rings
      .filter(({ box }) => box.bottom > top && box.top < bottom)
      .map((ring) => ({ ...ring, fromBelow: ring.box.top - top < ARROW_PX }));
  });
}

/**
 * The part of a card that later cards leave in sight. A ring around all of it would take them in.
 * @param {Element} element
 */
function uncovered(element) {
  const box = element.getBoundingClientRect();
  if (!element.matches(".card")) return box;
  let { width, height } = box;
  for (let next = element.nextElementSibling; next; next = next.nextElementSibling) {
    if (!next.matches(".card")) continue;
    const { x, y } = next.getBoundingClientRect();
    const [right, down] = [x - box.x, y - box.y];
    if (Math.abs(right) < SAME_COLUMN_PX && down > 0) height = Math.min(height, down);
    else if (Math.abs(down) < SAME_ROW_PX && right > 0) width = Math.min(width, right);
  }
  return new DOMRect(box.x, box.y, width, height);
}
