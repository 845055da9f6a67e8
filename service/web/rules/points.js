/**
 * The option `points`: what cards cost, and its words.
 * @import { Points } from "../api/types.js"
 */

import { JOKER, RANKS } from "../cards/names.js";

/** In the order of a score sheet. An object would put the digits first. */
export const SCORED = [...RANKS, JOKER];

/** @type {Record<string, string>} */
const NAMES = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King", JK: "Joker" };
/** @type {Points} */
const PRINTED = { A: 20, T: 10, J: 10, Q: 10, K: 10, JK: 50 };

/** @param {string} rank */
export function rankName(rank) {
  return NAMES[rank] ?? rank;
}

/**
 * What each rank costs where neither `points` nor a preset names it.
 * @param {string} numberCards
 * @returns {Points}
 */
export function printedPoints(numberCards) {
  /** @param {string} rank */
  const cost = (rank) => PRINTED[rank] ?? (numberCards === "five" ? 5 : Number(rank));
  return Object.fromEntries(SCORED.map((rank) => [rank, cost(rank)]));
}

/**
 * @param {Points} some
 * @param {Points} others
 */
export function samePoints(some, others) {
  return SCORED.every((rank) => some[rank] === others[rank]);
}

/**
 * Neighbouring ranks that score alike, together: `["2 to 9", "5"]`.
 * @param {Points} points
 * @returns {[ranks: string, cost: string][]}
 */
export function pointsInWords(points) {
  /** @param {string} rank */
  const atFace = (rank) => points[rank] === Number(rank);
  /** @type {{ranks: string[], alike: boolean}[]} */
  const groups = [];
  for (const rank of SCORED) {
    const last = groups.at(-1);
    const open = last && rank !== JOKER && last.ranks[0] !== "A";
    if (open && last.ranks.every((each) => points[each] === points[rank])) last.ranks.push(rank);
    else if (open && [...last.ranks, rank].every(atFace)) {
      last.ranks.push(rank);
      last.alike = false;
    } else groups.push({ ranks: [rank], alike: true });
  }
  return groups.map(({ ranks, alike }) => {
    const [first, last] = [ranks[0], ranks[ranks.length - 1]].map(rankName);
    const name = ranks.length > 1 ? `${first} ${ranks.length > 2 ? "to" : "and"} ${last}` : first;
    return [name, alike ? String(points[ranks[0]]) : "face value"];
  });
}
