/**
 * Why a move cannot be made, in a player's words.
 * @import { Problem } from "../../api/http.js"
 * @import { Card, Move } from "../../api/types.js"
 * @import { Group, RummyView } from "./types.js"
 */

import { shortName, spelled } from "../../cards/names.js";
import { nameOf } from "../../ui/seats.js";
import { jokerFor, openingsOf } from "./melds.js";
import { optionsOf, rulesOf } from "./rules.js";
import { rankName } from "./words.js";

const ANSWERS = ["buy", "pass", "allow", "disallow"];
const TOO_LATE = "Too late: that card is no longer on offer.";
const PAUSED = "The game is paused.";
const VOTING = "Play waits for the vote on the undo.";
const OVER = "The round is over.";
export const NO_BUYS = "At this table you cannot buy once you are down.";

/** @type {Record<string, string>} */
const WHEN_TO_SWAP = {
  never: "This table does not swap jokers.",
  before_down: "At this table you can swap only before you go down.",
  once_down: "At this table you can swap only when you could lay off.",
};

/** @type {Record<string, string>} */
const BY_CODE = {
  no_offer: TOO_LATE,
  stale_offer: TOO_LATE,
  paused: PAUSED,
  undo_open: VOTING,
  on_break: OVER,
  game_over: "The game is over.",
  no_such_meld: "That meld is no longer on the table.",
  end_needed: "It fits both ends. Choose one.",
  on_turn_draws: "It is your turn: take the discard, or draw.",
  nobody_asked: "Nobody is asking for that card now.",
  must_use_every_card: "This round is all out: your melds must use every card in your hand.",
  lay_off_next_turn: "At this table you can lay off only from your next turn.",
  no_buys_once_down: NO_BUYS,
  no_discards_once_down: "At this table you cannot take a discard once you are down.",
};

/** The server's sentences for these name only cards and melds. */
const PLAIN = new Set([
  ...["not_your_turn", "draw_first", "already_drawn", "offer_undecided", "discard_pile_empty"],
  ...["must_draw_from_main", "card_not_held", "already_down", "wrong_contract", "not_down"],
  ...["meld_too_short", "meld_needs_natural", "set_mixes_ranks", "run_mixes_suits"],
  ...["run_not_in_sequence", "card_does_not_fit", "wrong_end", "own_discard", "no_buys_left"],
  ...["already_answered", "meld_too_long", "too_many_wilds", "runs_too_close"],
  ...["swap_not_allowed", "nothing_to_swap"],
]);

/** @param {Problem} problem */
export function whyRefused({ status, code = "", message }) {
  if (status === 0) return "You are offline, so that move was not made.";
  if (status === 429) return "That was too quick. Try again in a moment.";
  if (status >= 500) return "The table did not answer. Try again in a moment.";
  if (status === 401 || status === 403) return "This seat is no longer yours.";
  if (PLAIN.has(code)) return spelled(message);
  return BY_CODE[code] ?? "That move is not possible now.";
}

/**
 * @param {RummyView} view
 * @param {Move} wish  It is not among the legal moves. It lacks a card if not just one is chosen.
 * @param {number} chosen  How many cards are.
 */
export function whyNot(view, wish, chosen) {
  const { turn, phase, hands, melds, discard_top: top } = view.board;
  if (view.status !== "playing" || view.you === null) return OVER;
  if (view.undo?.status === "open") return VOTING;
  if (view.paused) return PAUSED;
  if (ANSWERS.includes(wish.type)) return whyNoSay(view, view.you);
  const { down } = hands[view.you];
  const barred = down && optionsOf(view).once_down === "no_discards";
  if (wish.from === "discard" && barred) return BY_CODE.no_discards_once_down;
  if (turn !== view.you) {
    const buys = wish.from === "discard" && view.legal_moves.some(({ type }) => type === "buy");
    return `It is ${nameOf(view, turn)}’s turn.${buys ? " To have this card, press Buy." : ""}`;
  }
  if (phase === "buying") return "Wait a moment: the others may still buy the discard.";
  if (wish.type === "draw") {
    if (phase === "play") return "You have drawn. A discard ends your turn.";
    return `${top ? "That card is not on offer" : "There is no discard"}: draw from the main pile.`;
  }
  if (phase === "draw") return "Draw a card first.";
  if (wish.type === "go_down") {
    if (down) return "You are down already.";
    return view.board.contract.all_out
      ? BY_CODE.must_use_every_card
      : "You need the whole contract to go down.";
  }
  if (wish.type === "swap") return whyNoSwap(view, wish.card, down);
  const swapping = swapInstead(view, wish);
  if (swapping) return swapping;
  if (wish.type === "lay_off" && mustWaitToLayOff(view)) return BY_CODE.lay_off_next_turn;
  if (wish.type === "lay_off" && !down) return "You can lay off only once you have gone down.";
  if (!wish.card) {
    return chosen > 1
      ? `You can discard only one card, and ${chosen} are chosen.`
      : "Choose a card from your hand first.";
  }
  const [name, meld] = [shortName(wish.card), melds[wish.meld]];
  return meld ? `${name} does not fit: ${takes(meld, view)}.` : `${name} fits no meld.`;
}

/**
 * @param {RummyView} view
 * @param {number} you
 */
function whyNoSay(view, you) {
  const [{ offer, turn, hands }, { once_down }] = [view.board, optionsOf(view)];
  if (!offer) return "No card is on offer.";
  if ([...offer.asked, ...offer.declined].includes(you)) return "You have given your answer.";
  const barred = hands[you].down && once_down !== "free";
  if (turn === you) {
    return barred && once_down === "no_discards"
      ? BY_CODE.no_discards_once_down
      : BY_CODE.on_turn_draws;
  }
  if (barred) return NO_BUYS;
  return hands[you].buys_left === 0
    ? "You have no buys left this round."
    : "You cannot buy your own discard.";
}

/**
 * @param {Group} meld
 * @param {RummyView} view
 */
function takes(meld, view) {
  const openings = openingsOf(meld, rulesOf(view));
  if (meld.kind === "set") return `this set takes only ${rankName(openings[0])}s`;
  const { isWild } = rulesOf(view);
  const names = openings.map((card) => (isWild(card) ? "a wild card" : shortName(card)));
  return names.length ? `this run takes ${names.join(" or ")}` : "this run is complete";
}

/**
 * Whether you hold a card that fits a meld, and may not lay it off in this turn. The view does not
 * say when you went down, but only that can keep such a move from the legal ones.
 * @param {RummyView} view  In your turn, after the draw.
 */
export function mustWaitToLayOff(view) {
  const { board, you, legal_moves } = view;
  if (you === null || !board.hands[you].down || optionsOf(view).lay_off !== "next_turn")
    return false;
  const rules = rulesOf(view);
  const openings = board.melds.flatMap((meld) => openingsOf(meld, rules));
  /** @param {Card} card */
  const fits = (card) => openings.some((each) => rules.isWild(card) || card.startsWith(each));
  return (
    (board.hands[you].cards ?? []).some(fits) && !legal_moves.some(({ type }) => type === "lay_off")
  );
}

/**
 * What is to be said of a swap, for a card that was put on a run whose joker stands for it.
 * @param {RummyView} view
 * @param {Move} wish
 */
function swapInstead(view, { card, meld }) {
  const [{ swap }, run] = [optionsOf(view), view.board.melds[meld]];
  if (swap === "never" || !card || !run || jokerFor(run, card, rulesOf(view)) < 0) return null;
  const legal = view.legal_moves.some(({ type }) => type === "swap");
  return legal ? `To swap ${shortName(card)}, put it on the lit joker.` : WHEN_TO_SWAP[swap];
}

/**
 * @param {RummyView} view
 * @param {Card | undefined} card
 * @param {boolean} down
 */
function whyNoSwap(view, card, down) {
  const [{ swap }, rules] = [optionsOf(view), rulesOf(view)];
  if (swap === "never" || swap === (down ? "before_down" : "once_down")) return WHEN_TO_SWAP[swap];
  if (!card) return "Choose the one card that a joker stands for.";
  if (rules.isWild(card)) return "Only a natural card takes a joker’s place.";
  const stood = view.board.melds.some((meld) => jokerFor(meld, card, rules) >= 0);
  return stood ? WHEN_TO_SWAP[swap] : `No joker in a run stands for ${shortName(card)}.`;
}
