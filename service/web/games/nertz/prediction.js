/**
 * What a move of one's own will do. A card that it turns up is unknown until the server shows it:
 * the pile then has a count and no top.
 * @import { Move } from "../../api/types.js"
 * @import { NertzView, Outcome } from "./types.js"
 */

import { gripsOn, pileNumber, placesFor, workPile } from "./choosing.js";
import { whyHalted } from "./refusals.js";
import { cardsOf, legalMoves } from "./rules.js";

/**
 * @param {NertzView} view
 * @param {Move} move
 * @returns {{view: NertzView, outcome: Outcome} | null} Null if it would be refused, or end the round.
 */
export function predict(view, move) {
  const may = view.legal_moves.some(({ type }) => type === move.type);
  if (!may || view.you === null || whyHalted(view)) return null;
  const next = { ...view, board: structuredClone(view.board) };
  const outcome = CHANGES[move.type]?.(next, view.you, move);
  return outcome ? { view: { ...next, legal_moves: legalMoves(next) }, outcome } : null;
}

/** @type {Record<string, (view: NertzView, seat: number, move: Move) => Outcome | null>} */
const CHANGES = {
  play(view, seat, move) {
    const { layouts, foundations } = view.board;
    const layout = layouts[seat];
    const grip = gripsOn(layout, move.from).find(
      ({ card, count }) => card === move.card && count === (move.count ?? count),
    );
    if (!grip) return null;
    const place = placesFor(view, layout, grip).find((to) => `${to}:`.startsWith(`${move.to}:`));
    if (!place) return null;
    const { from, card, count } = grip;
    const cards = cardsOf(layout, grip);
    const to = place === "foundation" ? `foundation:${foundations.length}` : place;

    if (from === "nertz" || from === "waste") {
      layout[`${from}_count`]--;
      layout[`${from}_top`] = null;
    } else workPile(layout, from).splice(-count);
    if (to.startsWith("work")) workPile(layout, to).push(...cards);
    else {
      const below = foundations[pileNumber(to)]?.count ?? 0;
      foundations[pileNumber(to)] = { top: card, count: below + 1, owner: seat };
      layout.played++;
    }
    const isProgress = !from.startsWith("work") || !to.startsWith("work");
    if (isProgress) for (const each of layouts) each.stuck = false;
    return { type: "played", seat, cards, from, to };
  },

  flip({ board, options }, seat) {
    const layout = board.layouts[seat];
    const turning = layout.stock_count === 0;
    const count = turning
      ? -layout.waste_count
      : Math.min(Number(options.flip_count), layout.stock_count);
    layout.stock_count -= count;
    layout.waste_count += count;
    layout.waste_top = null;
    return { type: turning ? "waste_turned" : "flipped", seat };
  },

  stuck({ board }, seat) {
    board.layouts[seat].stuck = true;
    return { type: "stuck_said", seat };
  },
};
