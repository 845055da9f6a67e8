/**
 * Contract Rummy in words.
 * @import { Contract, Group, RummyView } from "./types.js"
 */

import { longName, shortName } from "../../cards/names.js";
import { nameOf } from "../../ui/seats.js";

export const USUAL_SIZE = { set: 3, run: 4 };

/** @param {Contract} contract */
export function contractName({ set_sizes, run_sizes, all_out }) {
  return meldsName(set_sizes, run_sizes, String) + (all_out ? ", all out" : "");
}

/**
 * "2 sets and 1 run of 5", or "sets of 3, 4". A size is named where it is not the usual one.
 * @param {number[]} sets  Their sizes.
 * @param {number[]} runs
 * @param {(count: number) => string} written
 */
export function meldsName(sets, runs, written) {
  /**
   * @param {Group["kind"]} kind
   * @param {number[]} sizes
   */
  function name(kind, sizes) {
    if (!sizes.length) return "";
    if (new Set(sizes).size > 1) return `${kind}s of ${sizes.join(", ")}`;
    const size = sizes[0] === USUAL_SIZE[kind] ? "" : ` of ${sizes[0]}`;
    return `${written(sizes.length)} ${kind}${sizes.length > 1 ? "s" : ""}${size}`;
  }
  return [name("set", sets), name("run", runs)].filter(Boolean).join(" and ");
}

/** @param {number} count  From 1 to 10. */
export function spelt(count) {
  return "one two three four five six seven eight nine ten".split(" ")[count - 1];
}

/** @param {string} rank  A rank, or a card of it. */
export function rankName([rank]) {
  return longName(`${rank}S`).split(" ")[0];
}

/**
 * "an 8", or "two Kings".
 * @param {string} rank  A rank, or a card of it.
 * @param {number} count
 */
export function aRank(rank, count) {
  if (count > 1) return `${count === 2 ? "two" : count} ${rankName(rank)}s`;
  return `${"A8".includes(rank[0]) ? "an" : "a"} ${rankName(rank)}`;
}

/** @param {string[]} names */
export function listed(names) {
  return new Intl.ListFormat("en-GB").format(names);
}

/** @param {RummyView} view */
export function status(view) {
  const { turn, phase, offer } = view.board;
  if (phase === "buying" && offer) return `${shortName(offer.card)} is on offer`;
  return turn === view.you ? "Your turn" : `${nameOf(view, turn)} to ${phase}`;
}
