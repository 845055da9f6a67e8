/**
 * All that the board knows of a table's rules. It serves to advise: the server judges each move.
 * @import { Card } from "../../api/types.js"
 * @import { Need, RummyView } from "./types.js"
 */

import { JOKER, RANKS, rankOf } from "../../cards/names.js";

/**
 * @typedef {object} Rules
 * @property {Need[]} needs  The round's contract, meld by meld.
 * @property {string} ladder  The ranks that a run may use, from low to high.
 * @property {(card: Card) => boolean} isWild
 * @property {(size: number) => number} mostWilds  In a meld of this size, as it is laid.
 * @property {number} buyCards  The extra cards that come with a buy.
 * @property {(card: Card) => number} points  What it costs when it is left in a hand.
 */

/**
 * @param {RummyView} view
 * @returns {Rules}
 */
export function rulesOf({ board: { contract }, options }) {
  return {
    needs: [
      ...Array(contract.sets).fill({ kind: "set", size: 3 }),
      ...Array(contract.runs).fill({ kind: "run", size: 4 }),
    ],
    ladder: `${RANKS}A`,
    isWild: (card) => card === JOKER,
    mostWilds: (size) => size - 1,
    buyCards: 2,
    points(card) {
      if (card === JOKER) return 50;
      const rank = rankOf(card);
      if (rank === 1) return 20;
      if (rank >= 10) return 10;
      return options.number_cards === "five" ? 5 : rank;
    },
  };
}
