/**
 * Why a move was not made, in a player's words.
 * @import { Problem } from "../../api/http.js"
 * @import { Card } from "../../api/types.js"
 * @import { Grip, Layout, NertzView } from "./types.js"
 */

import { isRed, JOKER, RANKS, rankOf, shortName } from "../../cards/names.js";
import { counted } from "../../ui/words.js";
import { pileNumber, workPile } from "./choosing.js";

const COUNTDOWN = "Wait for the countdown: everyone starts together.";
export const CHANGED = "That pile has just changed.";

/** @type {Record<string, string>} The refusals that need no look at the cards. */
const PLAIN = {
  countdown_running: COUNTDOWN,
  pile_empty: CHANGED,
  card_not_on_top: CHANGED,
  card_not_in_pile: CHANGED,
  wrong_count: CHANGED,
  same_pile: "It is on that pile already.",
  nothing_on_ace: "Nothing goes on an Ace in a work pile.",
  joker_does_not_fit: "No card in the joker’s place would keep this pile in order.",
  space_takes_one_card: "An empty work pile takes one card, not several.",
  foundation_takes_one_card: "A foundation takes one card at a time, from the top of a pile.",
  joker_on_foundation: "A joker never goes on a foundation.",
  no_such_foundation: "Only an Ace starts a foundation.",
  foundation_closed: "That foundation is complete: nothing goes on its King.",
  nothing_to_flip: "There is nothing to flip: your stock and waste are empty.",
  already_stuck: "You have said so already. You can play on while the others decide.",
};

/** @type {Record<string, string>} The places that never take a card. */
const CLOSED = {
  nertz: "Cards only leave the Nertz pile.",
  waste: "Only the stock puts cards on the waste.",
  stock: "No card goes back on the stock.",
  rival: "Those piles are another player’s. Only the foundations are shared.",
};

/**
 * Why nothing at all can be played just now, or null if something can.
 * @param {NertzView} view
 */
export function whyHalted(view) {
  if (view.legal_moves.some((move) => move.type !== "resume")) return null;
  if (view.status !== "playing") return "The round is over.";
  if (view.paused) return "The game is paused.";
  if (view.undo) return "Play waits for the vote on the undo.";
  if (view.deadline?.kind === "countdown") return COUNTDOWN;
  return view.legal_moves.length ? "A bot is playing for you. Choose “I’m back” first." : null;
}

/** @param {string | undefined} place  Neither a work pile nor a foundation. */
export function whyClosed(place) {
  return CLOSED[place ?? ""] ?? "Put it on a work pile or a foundation.";
}

/** @param {string} from */
export function whyEmpty(from) {
  if (from.startsWith("work")) return "That work pile is empty.";
  return from === "waste" ? "Your waste is empty. Flip the stock." : "Your Nertz pile is empty.";
}

/** @param {Grip} grip  It fits no pile. */
export function whyNowhere({ card, count }) {
  const opening = `${shortName(card)} has nowhere to go.`;
  if (card === JOKER) return opening;
  const above = `a ${isRed(card) ? "black" : "red"} ${rankName(rankOf(card) + 1)}`;
  const work = card[0] === "K" ? "an empty work pile" : `${above} on a work pile`;
  if (count === 1) return `${opening} It needs ${before(card)} on a foundation, or ${work}.`;
  if (card[0] === "K") return `${opening} Play the cards on it first.`;
  return `${opening} With the cards on it, it needs ${work}.`;
}

/**
 * The server's refusal. Its own text is for programs, so only its code is read.
 * @param {Problem} problem
 * @param {NertzView} view
 * @param {Layout} layout
 * @param {{card: Card, to: string, racing: boolean}} [play]  `racing` if it fitted when it was sent.
 */
export function whyRefused({ code = "", status, message }, view, layout, play) {
  if (status === 0) return message;
  if (play?.racing && code.includes("foundation")) {
    return `Too late! Another ${shortName(play.card)} got there first.`;
  }
  if (code === "nertz_pile_not_empty") {
    return `Empty your Nertz pile first: it has ${counted(layout.nertz_count, "card")} left.`;
  }
  const reason = PLAIN[code] ?? (play && misfit(code, play, view, layout)) ?? whyHalted(view);
  if (reason) return reason;
  return status === 429 ? "Too many moves at once. Wait a moment." : "That did not go through.";
}

/**
 * @param {string} code
 * @param {{card: Card, to: string}} play
 * @param {NertzView} view
 * @param {Layout} layout
 */
function misfit(code, { card, to }, view, layout) {
  const name = shortName(card);
  switch (code) {
    case "ranks_must_descend":
    case "colours_must_alternate": {
      const under = workPile(layout, to).at(-1);
      if (!under || under === JOKER || under[0] === "A") return CHANGED;
      const wanted = `${isRed(under) ? "black" : "red"} ${rankName(rankOf(under) - 1)}`;
      return `${name} cannot go on ${shortName(under)}, which takes a ${wanted}.`;
    }
    case "no_foundation_fits":
      return `No foundation takes ${name} yet. It goes on ${before(card)}.`;
    case "foundation_needs_other_card": {
      const top = view.board.foundations[pileNumber(to)]?.top;
      if (!top || top[0] === "K") return CHANGED;
      const next = shortName(RANKS[rankOf(top)] + top[1]);
      return `${name} cannot go on ${shortName(top)}. That foundation needs ${next}.`;
    }
    default:
      return null;
  }
}

/** @param {Card} card  Not an Ace. */
function before(card) {
  return shortName(RANKS[rankOf(card) - 2] + card[1]);
}

/** @param {number} rank */
function rankName(rank) {
  return { 1: "Ace", 11: "Jack", 12: "Queen", 13: "King" }[rank] ?? String(rank);
}
