/**
 * The option `contracts`: what its rounds mean, and their words.
 * @import { Options, Round } from "../api/types.js"
 */

import { capitalised, counted } from "../ui/words.js";

export const PRINTED_DEAL = 11;
export const SEATS_TO_BUY = 3;
const LONGEST_PRINTED = 12;
const CROWD = 5;
const COUNTS = ["no", "a", "two", "three", "four", "five"];

/**
 * With nothing left out.
 * @param {Round} round
 * @param {number | null} tableBuys
 * @returns {Required<Round>}
 */
export function inFull(round, tableBuys) {
  const { sets = [], runs = [], deal, all_out = false, buys = tableBuys } = round;
  return { sets, runs, deal: deal ?? PRINTED_DEAL, all_out, buys };
}

/**
 * With only what has to be said, so that a round goes on following the table's buys.
 * @param {Round} round
 * @param {number | null} tableBuys
 * @returns {Round}
 */
export function inShort(round, tableBuys) {
  const { sets, runs, deal, all_out, buys } = inFull(round, tableBuys);
  return {
    ...(sets.length > 0 && { sets }),
    ...(runs.length > 0 && { runs }),
    ...(deal !== PRINTED_DEAL && { deal }),
    ...(all_out && { all_out }),
    ...(buys !== tableBuys && { buys }),
  };
}

/**
 * @param {Round[]} some
 * @param {Round[]} others
 * @param {number | null} tableBuys
 */
export function sameRounds(some, others, tableBuys) {
  /** @param {Round[]} rounds */
  const written = (rounds) => JSON.stringify(rounds.map((round) => inFull(round, tableBuys)));
  return written(some) === written(others);
}

/**
 * @param {Options} house  Settled.
 * @returns {Required<Round>[]} none in a game without contracts
 */
export function played({ contracts = [], rounds, buys }) {
  return contracts.slice(0, rounds).map((/** @type {Round} */ round) => inFull(round, buys));
}

/** @param {Required<Round>} round */
function cardsOf({ sets, runs }) {
  return [...sets, ...runs].reduce((sum, size) => sum + size, 0);
}

/**
 * Whether some contract takes more than the deal and a draw. Such a table needs `SEATS_TO_BUY`.
 * @param {Options} house  Settled.
 */
export function needsBuys(house) {
  return played(house).some((round) => cardsOf(round) > round.deal + 1);
}

/**
 * Whether three decks would be wiser: many seats, and a round longer than any printed one.
 * @param {Options} house  Settled.
 * @param {number} seats
 */
export function runsOutOfCards(house, seats) {
  const long = played(house).some((each) => Math.max(cardsOf(each), each.deal) > LONGEST_PRINTED);
  return seats >= CROWD && house.decks === 2 && (long || needsBuys(house));
}

/**
 * "Two sets of 3 and a run of 5".
 * @param {Required<Round>} round
 */
export function meldsInWords({ sets, runs }) {
  const parts = Object.entries({ set: sets, run: runs }).flatMap(([kind, sizes]) =>
    [...new Set(sizes)].map((size) => {
      const count = sizes.filter((each) => each === size).length;
      return `${COUNTS[count]} ${kind}${count > 1 ? "s" : ""} of ${size}`;
    }),
  );
  return capitalised(new Intl.ListFormat("en-GB").format(parts) || "no melds yet");
}

/**
 * What is special about a round: "12 cards dealt, 4 buys".
 * @param {Required<Round>} round
 * @param {number | null} tableBuys
 */
export function termsInWords({ deal, all_out, buys }, tableBuys) {
  const terms = [
    deal !== PRINTED_DEAL && `${deal} cards dealt`,
    buys !== tableBuys && (buys === null ? "buys without limit" : counted(buys, "buy")),
    all_out && "all out: go down with every card",
  ];
  return capitalised(terms.filter(Boolean).join(", "));
}
