/**
 * How to play at this table. A rule that is as printed, and that needs no telling, gets no sentence.
 * @import { View } from "../../api/types.js"
 * @import { Options, Round } from "./types.js"
 */

import { JOKER, rankOf } from "../../cards/names.js";
import { counted } from "../../ui/words.js";
import { optionsOf, pointsOf } from "./rules.js";
import { listed, meldsName, rankName, spelt, USUAL_SIZE } from "./words.js";

const PRINTED = { deal: 11, buys: 2 };
/** How many sets and runs. */
const PRINTED_CONTRACTS = ["20", "11", "02", "30", "21", "12", "03"];

const WILD_LIMITS = {
  any: "",
  half: "As it is laid, a meld may have no more wild cards than natural ones.",
  fewer: "As it is laid, a meld must have fewer wild cards than natural ones.",
};
const ONCE_DOWN = {
  free: "",
  no_buys: "Once you are down you cannot buy.",
  no_discards: "Once you are down you can neither buy nor take the discard.",
};
const SWAP_TIMES = {
  never: "",
  before_down: "Until you go down",
  once_down: "Whenever you could lay off",
  any_time: "Whether you are down or not",
};

/**
 * @param {View} view
 * @returns {[string, string][]}
 */
export function howToPlay(view) {
  const options = optionsOf(view);
  const rounds = roundsOf(options);
  const parts = {
    "The goal": [
      "Each round has a contract. Lay it down, then get rid of your other cards. The lowest total after the last round wins.",
    ],
    "Sets and runs": melding(options, rounds),
    "Your turn": [
      "Draw from the main pile or take the discard, play if you can, and discard one card. Tap cards to choose them, or drag them to arrange your hand, lay off and discard.",
    ],
    "Going down": goingDown(options, rounds),
    "Laying off": [
      options.lay_off === "next_turn" ? "From the turn after you go down," : "Once you are down,",
      "add cards to anyone’s melds. Choose a card, and tap a + where it fits, or press Lay off.",
    ],
    "Swapping a joker": swapping(options),
    Buying: buying(options, rounds),
    "The contracts": [...rounds.map(contractOf), dealing(rounds)],
    Scoring: [`Cards left in your hand count against you: ${costs(options)}.`],
  };
  return Object.entries(parts)
    .filter(([, sentences]) => sentences.length)
    .map(([heading, sentences]) => [heading, sentences.filter(Boolean).join(" ")]);
}

/**
 * @param {Options} options
 * @returns {Round[]}
 */
function roundsOf({ contracts, rounds, buys }) {
  const printed = PRINTED_CONTRACTS.map(([sets, runs]) => ({
    sets: Array(Number(sets)).fill(USUAL_SIZE.set),
    runs: Array(Number(runs)).fill(USUAL_SIZE.run),
  }));
  const usual = { deal: PRINTED.deal, all_out: false, buys };
  return (contracts ?? printed).slice(0, rounds).map((round) => ({ ...usual, ...round }));
}

/**
 * @param {Options} options
 * @param {Round[]} rounds
 */
function melding({ aces, wild_twos, wild_limit }, rounds) {
  const sized = rounds.some(
    ({ sets, runs }) =>
      sets.some((size) => size !== USUAL_SIZE.set) || runs.some((size) => size !== USUAL_SIZE.run),
  );
  const ace =
    aces === "high" ? `high only, and nothing below the ${wild_twos ? 3 : 2}` : "high or low";
  return [
    `A set is three or more cards of one rank. A run is four or more of one suit in order, with the Ace ${ace}.`,
    sized && "Where a contract names another size, that size holds.",
    wild_twos ? "Jokers and twos are wild, and a two is never a natural card." : "Jokers are wild.",
    WILD_LIMITS[wild_limit],
  ];
}

/**
 * @param {Options} options
 * @param {Round[]} rounds
 */
function goingDown({ exact_melds, run_gap }, rounds) {
  const allOut = rounds.some((round) => round.all_out);
  return [
    "You need the whole contract at once.",
    exact_melds &&
      `Each meld is laid at exactly the contract’s size${allOut ? ", except in an all-out round" : ""}.`,
    run_gap > 0 && `Two runs of one suit need at least ${counted(run_gap, "rank")} between them.`,
    allOut &&
      "In an all-out round your melds must use every card in your hand, which ends the round.",
    "The row above your hand shows how near you are. Go down with what it shows, or choose the cards of a meld and set them aside yourself.",
  ];
}

/** @param {Options} options */
function swapping({ swap, wild_twos }) {
  if (swap === "never") return [];
  return [
    `${SWAP_TIMES[swap]}, you may take a joker from anyone’s run after your draw, for the card that it stands for.`,
    "Choose that card and tap the lit joker, drag the card onto it, or press Swap.",
    `The joker is yours to use when you like. ${wild_twos ? "Twos, and jokers in sets," : "Jokers in sets"} stay where they are.`,
  ];
}

/**
 * @param {Options} options
 * @param {Round[]} rounds
 */
function buying({ buy_cards, once_down }, rounds) {
  if (rounds.every(({ buys }) => buys === 0))
    return ["Nobody buys at this table.", once_down === "no_discards" && ONCE_DOWN[once_down]];
  const extras = `, and take ${spelt(buy_cards)} more card${buy_cards > 1 ? "s" : ""} with it`;
  /** @param {Round} round */
  const allowed = ({ buys }) => (buys === null ? "unlimited buys" : counted(buys, "buy"));
  return [
    `Out of turn you may buy the discard${buy_cards ? extras : ", and no other card comes with it"}.`,
    rounds.some(({ buys }) => buys !== PRINTED.buys) && `You have ${byRound(rounds.map(allowed))}.`,
    ONCE_DOWN[once_down],
    "Seats before you can allow it or claim the card themselves. Auto-pass declines every offer for you, except one that an undo brings back.",
  ];
}

/**
 * @param {Round} round
 * @param {number} index
 */
function contractOf({ sets, runs, all_out }, index) {
  const name = meldsName(sets, runs, (count) => (count > 1 ? spelt(count) : "a"));
  return `${index + 1}: ${name}${all_out ? ", all out" : ""}.`;
}

/** @param {Round[]} rounds */
function dealing(rounds) {
  if (rounds.every(({ deal }) => deal === PRINTED.deal)) return "";
  return `You are dealt ${byRound(rounds.map(({ deal }) => `${deal} cards`))}.`;
}

/**
 * "10 cards in rounds 1 to 4 and 12 cards in round 5".
 * @param {string[]} values  One for each round.
 */
function byRound(values) {
  const starts = [...values.keys()].filter((index) => values[index] !== values[index - 1]);
  if (starts.length === 1) return `${values[0]} in each round`;
  return listed(
    starts.map((start, index) => {
      const [first, last] = [start + 1, starts[index + 1] ?? values.length];
      const which = first === last ? `round ${first}` : `rounds ${first} to ${last}`;
      return `${values[start]} in ${which}`;
    }),
  );
}

/** @param {Options} options */
function costs(options) {
  /** @param {string} rank */
  const cost = (rank) => pointsOf(rank, options);
  /** @param {string} rank */
  const own = (rank) => `${rankName(rank)}s ${cost(rank)}`;
  const [courts, numbers] = [[..."KQJ"], [..."23456789T"]];
  const flat = numbers.filter((rank) => cost(rank) === cost("6"));
  const face = numbers.filter((rank) => cost(rank) === rankOf(rank));
  const [usual, rest] = flat.length > face.length ? [flat, cost("6")] : [face, "their number"];
  const named = [
    `jokers ${cost(JOKER)}`,
    own("A"),
    ...(new Set(courts.map(cost)).size > 1 ? courts.map(own) : [`court cards ${cost("K")}`]),
    ...numbers
      .filter((rank) => !usual.includes(rank))
      .map((rank) => `${rank === "6" ? "sixes" : `${spelt(rankOf(rank))}s`} ${cost(rank)}`),
  ];
  return `${named.join(", ")}, and the others ${rest}`;
}

/** @type {[string, string][]} */
export const KEYS = [
  ["M, T", "Draw from the main pile; take the discard"],
  ["B, P", "Buy; pass or allow"],
  ["← →", "Go through your hand; with Shift, move the card"],
  ["Space", "Choose the card"],
  ["L, D", "Lay it off; discard it"],
  ["J", "Swap it for a joker, at a table that swaps"],
  ["A, G", "Set the chosen cards aside as a meld; go down"],
  ["R, S", "Sort by rank; by suit"],
];
