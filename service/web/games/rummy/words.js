/**
 * Contract Rummy in words.
 * @import { GameEvent } from "../../api/types.js"
 * @import { Contract, Group, RummyView } from "./types.js"
 */

import { longName, shortName, shortNames } from "../../cards/names.js";
import { nameOf, namesOf } from "../../ui/seats.js";
import { counted } from "../../ui/words.js";

export const USUAL_SIZE = { set: 3, run: 4 };

/** @type {Record<string, string>} */
export const ENDINGS = {
  went_out: "A hand was emptied.",
  nothing_to_draw: "There was nothing left to draw.",
  no_card_fits: "Everyone was down, and no card fitted any meld.",
  turns_used_up: "Every seat has had 50 turns.",
};

/** @type {Record<string, string>} */
const ANSWERS = {
  buy: "asks to buy",
  pass: "passes on",
  allow: "allows the buy of",
  disallow: "claims",
};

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

/**
 * @param {GameEvent} event
 * @param {RummyView} view
 */
export function describe(event, view) {
  const who = nameOf(view, event.seat);
  const card = event.card && shortName(event.card);
  switch (event.type) {
    case "hands_dealt":
      return `Round ${event.round} is dealt: ${contractName(event.contract)}`;
    case "drew":
      return `${who} draws ${card ?? "a card"}`;
    case "discard_taken":
      return `${who} takes ${card} from the discard pile`;
    case "offer_answered":
      return `${who} ${ANSWERS[event.answer] ?? "answers for"} ${card}`;
    case "offer_timed_out":
      return `No answer from ${namesOf(view, event.seats)}`;
    case "bought":
      return `${who} buys ${card}`;
    case "extras_taken":
      if (!event.count) return null;
      return `${who} takes ${event.cards?.length ? shortNames(event.cards) : counted(event.count, "card")} with the buy`;
    case "reshuffled":
      return "The discards are shuffled to be the main pile";
    case "went_down":
      return `${who} goes down with ${event.melds.map(meldName).join(" and ")}`;
    case "laid_off":
      return `${who} lays off ${card}`;
    case "swapped":
      return `${who} swaps ${card} for a joker`;
    case "discarded":
      return `${who} discards ${card}`;
    case "turn_timed_out":
      return `${who} runs out of time`;
    default:
      return null;
  }
}

/** @param {Group} meld */
function meldName(meld) {
  return shortNames(meld.cards);
}
