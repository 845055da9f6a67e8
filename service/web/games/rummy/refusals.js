/**
 * Why a move cannot be made, in a player's words.
 * @import { Problem } from "../../api/http.js"
 * @import { Move } from "../../api/types.js"
 * @import { Group, RummyView } from "./types.js"
 */

import { shortName, spelled } from "../../cards/names.js";
import { nameOf } from "../../ui/seats.js";
import { rulesOf } from "./rules.js";
import { rankName } from "./words.js";

const ANSWERS = ["buy", "pass", "allow", "disallow"];
const TOO_LATE = "Too late: that card is no longer on offer.";
const PAUSED = "The game is paused.";
const VOTING = "Play waits for the vote on the undo.";
const OVER = "The round is over.";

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
};

/** The server's sentences for these name only cards and melds. */
const PLAIN = new Set([
  ...["not_your_turn", "draw_first", "already_drawn", "offer_undecided", "discard_pile_empty"],
  ...["must_draw_from_main", "card_not_held", "already_down", "wrong_contract", "not_down"],
  ...["meld_too_short", "meld_needs_natural", "set_mixes_ranks", "run_mixes_suits"],
  ...["run_not_in_sequence", "card_does_not_fit", "wrong_end", "own_discard", "no_buys_left"],
  "already_answered",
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
  const { down } = hands[view.you];
  if (wish.type === "go_down") {
    return down ? "You are down already." : "You need the whole contract to go down.";
  }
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
function whyNoSay({ board: { offer, turn, hands } }, you) {
  if (!offer) return "No card is on offer.";
  if ([...offer.asked, ...offer.declined].includes(you)) return "You have given your answer.";
  if (turn === you) return BY_CODE.on_turn_draws;
  return hands[you].buys_left === 0
    ? "You have no buys left this round."
    : "You cannot buy your own discard.";
}

/**
 * @param {Group} meld
 * @param {RummyView} view
 */
function takes({ kind, cards }, view) {
  const { isWild, ladder } = rulesOf(view);
  const depth = cards.findIndex((card) => !isWild(card));
  const [rank, suit] = cards[depth];
  if (kind === "set") return `this set takes only ${rankName(rank)}s`;
  const low = ladder.indexOf(rank, depth) - depth;
  const ends = new Set([ladder[low - 1], ladder[low + cards.length]].filter(Boolean));
  const names = [...ends].map((each) => shortName(each + suit));
  return names.length ? `this run takes ${names.join(" or ")}` : "this run is complete";
}
