/**
 * What some chosen cards could be. This only helps to arrange them: the server judges the move.
 * @import { Card } from "../../api/types.js"
 * @import { Group } from "./types.js"
 */

import { JOKER, RANKS } from "../../cards/names.js";

const LADDER = `${RANKS}A`;

/**
 * Every meld that the cards make, with the order in which they were given first.
 * @param {Card[]} cards
 * @returns {Group[]}
 */
export function meldsOf(cards) {
  const naturals = cards.filter((card) => card !== JOKER);
  if (cards.length < 3 || !naturals.length) return [];
  /** @type {Group[]} */
  const melds = naturals.every((card) => card[0] === naturals[0][0])
    ? [{ kind: "set", cards }]
    : [];
  for (let low = LADDER.length - cards.length; cards.length >= 4 && low >= 0; low--) {
    const left = [...naturals];
    const run = [...LADDER.slice(low, low + cards.length)].map((rank) => {
      const index = left.indexOf(rank + naturals[0][1]);
      return index < 0 ? JOKER : left.splice(index, 1)[0];
    });
    if (left.length) continue;
    if (run.join() === cards.join()) melds.unshift({ kind: "run", cards: run });
    else melds.push({ kind: "run", cards: run });
  }
  return melds;
}
