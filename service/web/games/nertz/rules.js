/**
 * What may be played in a position that the server has not confirmed yet. It only advises, and
 * must agree with `service/games/nertz/legal.py`.
 * @import { Card, Move } from "../../api/types.js"
 * @import { Foundation, Grip, Layout, NertzView } from "./types.js"
 */

import { isRed, JOKER, RANKS, rankOf } from "../../cards/names.js";
import { gripsOn, workPile } from "./choosing.js";

/**
 * @param {NertzView} view  Of a seated player, in open play.
 * @returns {Move[]}
 */
export function legalMoves({ board, you, options }) {
  const layout = board.layouts[you ?? 0];
  const work = layout.work.map((_, index) => `work:${index}`);
  const plays = ["nertz", "waste", ...work]
    .flatMap((from) => gripsOn(layout, from).reverse())
    .flatMap((grip) => {
      const { card, from, count } = grip;
      const cards = cardsOf(layout, grip);
      const places = [
        ...(count === 1 ? foundationsFor(board.foundations, card) : []),
        ...work.filter(
          (to) => to !== from && fitsWork(cards, workPile(layout, to), options.sequence_to_space),
        ),
      ];
      const isLowerJoker = cards.includes(card, 1);
      return places.map((to) => ({ type: "play", card, from, to, ...(isLowerJoker && { count }) }));
    });
  const calls = {
    flip: layout.stock_count + layout.waste_count > 0,
    stuck: !layout.stuck,
    call_nertz: layout.nertz_count === 0,
  };
  return [...plays, ...Object.entries(calls).flatMap(([type, may]) => (may ? { type } : []))];
}

/**
 * @param {Layout} layout
 * @param {Grip} grip
 */
export function cardsOf(layout, { from, card, count }) {
  return from.startsWith("work") ? workPile(layout, from).slice(-count) : [card];
}

/**
 * @param {Foundation[]} foundations
 * @param {Card} card
 */
export function foundationsFor(foundations, card) {
  if (card[0] === "A") return ["foundation"];
  return foundations.flatMap(({ top, count }, index) =>
    card === RANKS[count] + top[1] ? `foundation:${index}` : [],
  );
}

/**
 * @param {Card[]} cards
 * @param {Card[]} pile
 * @param {unknown} sequenceToSpace
 */
function fitsWork(cards, pile, sequenceToSpace) {
  const [card, under] = [cards[0], pile.at(-1)];
  if (!under) return cards.length === 1 || Boolean(sequenceToSpace);
  return isSequence(card === JOKER || under === JOKER ? [...pile, ...cards] : [under, card]);
}

/**
 * Whether some choice for its jokers makes the pile go down in rank and alternate in colour.
 * @param {Card[]} pile
 */
function isSequence(pile) {
  const bottoms = pile.flatMap((card, depth) =>
    card === JOKER ? [] : { rank: rankOf(card) + depth, red: isRed(card) === (depth % 2 === 0) },
  );
  return bottoms.every(
    ({ rank, red }) =>
      rank === bottoms[0].rank && red === bottoms[0].red && rank >= pile.length && rank <= 13,
  );
}
