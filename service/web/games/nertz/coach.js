/**
 * Where a suggested move lies on the Nertz board, and how long it holds.
 * @import { Move } from "../../api/types.js"
 * @import { Coach, Parts } from "../game.js"
 * @import { NertzView } from "./types.js"
 */

import { shortName } from "../../cards/names.js";
import { workPile } from "./choosing.js";
import { foundationsFor, legalMoves } from "./rules.js";

/** @type {Coach} */
export const coach = { parts, name, allows, situation };

/**
 * @param {HTMLElement} root
 * @param {NertzView} view
 * @param {Move} move
 * @returns {Parts}
 */
function parts(root, { board }, { type, card, from, to, count }) {
  /** @param {string} selector  Cards lie in the page's order, so the last is the upper. */
  const own = (selector) => [...root.querySelectorAll(`.own ${selector}`)].at(-1);
  if (type !== "play") {
    const pile = own(`[data-place="${type === "call_nertz" ? "nertz" : "stock"}"] .pile`);
    return { press: [own(`[data-act="${type}"]`) ?? pile] };
  }
  const counted = count ? `[data-count="${count}"]` : "";
  const press = [own(`[data-place="${from}"] [data-face="${card}"]${counted}`)];
  if (to.startsWith("work")) return { press, target: own(`[data-place="${to}"] .column > *`) };
  const [fitting] = to === "foundation" ? foundationsFor(board.foundations, card) : [to];
  const place = fitting === "foundation" ? `foundation:${board.foundations.length}` : fitting;
  return { press, target: root.querySelector(`[data-place="${place}"]`) };
}

/**
 * @param {NertzView} view
 * @param {Move} move
 */
function name({ board, you }, { type, card, to }) {
  if (type === "flip") return "Flip the stock";
  if (type !== "play") return type === "stuck" ? "Say “I’m stuck”" : "Call Nertz";
  if (!to.startsWith("work")) return `Play ${shortName(card)} to a foundation`;
  const onto = workPile(board.layouts[you ?? 0], to).at(-1);
  return `Move ${shortName(card)} ${onto ? `onto ${shortName(onto)}` : "to an empty work pile"}`;
}

/**
 * @param {NertzView} view
 * @param {Move} move
 */
function allows(view, { type, card, from, to }) {
  return view.legal_moves.some(
    (legal) =>
      legal.type === type &&
      legal.card === card &&
      legal.from === from &&
      (legal.to === to || legal.to.startsWith(`${to}:`)),
  );
}

/**
 * Rivals move all the time, and matter only once they open a place for a card of yours.
 * @param {NertzView} view
 * @param {Move} move
 */
function situation(view, { type }) {
  const openings = legalMoves(view).filter(({ to }) => to?.startsWith("foundation"));
  const cards = type === "play" ? [] : [...new Set(openings.map(({ card }) => card))];
  const { nertz_count, waste_count, waste_top, work } = view.board.layouts[view.you ?? 0];
  return [view.round, nertz_count, waste_count, waste_top, work, cards];
}
