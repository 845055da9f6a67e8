/**
 * All that the board knows of a table's rules. It serves to advise: the server judges each move.
 * @import { Card, View } from "../../api/types.js"
 * @import { Need, Options, RummyView } from "./types.js"
 */

import { JOKER, RANKS, rankOf } from "../../cards/names.js";

/**
 * @typedef {object} Rules
 * @property {Need[]} needs  The round's contract, meld by meld.
 * @property {boolean} allOut  Going down takes every card in the hand.
 * @property {boolean} exact  In this round a meld is laid at just the contract's size.
 * @property {number} runGap  The fewest ranks between two runs of one suit. With 0 they may overlap.
 * @property {string} ladder  The ranks that a run may use, from low to high.
 * @property {(card: Card) => boolean} isWild
 * @property {(size: number) => number} mostWilds  In a meld of this size, as it is laid.
 * @property {number} buyCards  The extra cards that come with a buy.
 * @property {(card: Card) => number} points  What it costs when it is left in a hand.
 * @property {string} key  The same for rules that plan a hand alike.
 */

/** @type {Record<Options["wild_limit"], Rules["mostWilds"]>} */
const MOST_WILDS = {
  any: (size) => size - 1,
  half: (size) => Math.floor(size / 2),
  fewer: (size) => Math.floor((size - 1) / 2),
};

/** @param {View} view */
export function optionsOf({ options }) {
  return /** @type {Options} */ (/** @type {unknown} */ (options));
}

/**
 * @param {RummyView} view
 * @returns {Rules}
 */
export function rulesOf(view) {
  const [{ contract }, options] = [view.board, optionsOf(view)];
  const { wild_twos, aces, wild_limit, run_gap } = options;
  const lowest = aces === "high" ? (wild_twos ? 3 : 2) : 1;
  return {
    needs: [
      ...contract.set_sizes.map((size) => /** @type {Need} */ ({ kind: "set", size })),
      ...contract.run_sizes.map((size) => /** @type {Need} */ ({ kind: "run", size })),
    ],
    allOut: contract.all_out,
    exact: options.exact_melds && !contract.all_out,
    runGap: run_gap,
    ladder: `${RANKS.slice(lowest - 1)}A`,
    isWild: (card) => card === JOKER || (wild_twos && card[0] === "2"),
    mostWilds: MOST_WILDS[wild_limit],
    buyCards: options.buy_cards,
    points: (card) => pointsOf(card === JOKER ? JOKER : card[0], options),
    key: [contract.all_out, wild_twos, aces, wild_limit, run_gap].join(),
  };
}

/**
 * @param {string} rank  Or `JK`.
 * @param {Options} options
 */
export function pointsOf(rank, { points, number_cards }) {
  if (points) return points[rank];
  if (rank === JOKER) return 50;
  if (rank === "A") return 20;
  if (rankOf(rank) >= 10) return 10;
  return number_cards === "five" ? 5 : rankOf(rank);
}
