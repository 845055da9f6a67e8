/**
 * What a player can say to the table: Nertz, or stuck, which is a vote.
 * @import { Hands } from "./hands.js"
 * @import { NertzView } from "./types.js"
 */

import { button, primary } from "../../ui/controls.js";
import { dialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { nameOf, namesOf } from "../../ui/seats.js";
import { duration } from "../../ui/words.js";

/**
 * @param {NertzView} view
 * @param {Hands} hands
 */
export function callsOf(view, hands) {
  /** @param {string} type */
  const may = (type) => view.legal_moves.some((move) => move.type === type);
  const voting = view.status === "playing" && seatsWhere(view, true).length > 0;
  return [
    voting && !may("call_nertz") && voteOf(view, hands),
    h(
      "div.seat-calls",
      { "data-place": "calls" },
      may("call_nertz") &&
        primary("Call Nertz!", () => hands.say("call_nertz"), { "data-act": "call_nertz" }),
      button("I’m stuck", () => hands.say("stuck"), {
        disabled: !may("stuck"),
        "data-act": "stuck",
      }),
    ),
  ];
}

/**
 * It takes the place of your name, so that no card moves or is covered when a vote comes in.
 * @param {NertzView} view
 * @param {Hands} hands
 */
function voteOf(view, hands) {
  const stuck = seatsWhere(view, true);
  const others = stuck.filter((seat) => seat !== view.you).map((seat) => nameOf(view, seat));
  const names = [...(hands.layout.stuck ? ["you"] : []), ...others].join(", ");
  return h(
    "button.stuck-vote",
    { type: "button", onclick: () => dialog("The stuck vote", () => explanation(hands.view())) },
    h("strong", {}, `${stuck.length} of ${view.seats.length} stuck: ${names}`),
    h("span", {}, " When all are, each stock shifts by a card, or the round ends. "),
  );
}

/** @param {NertzView} view */
function explanation(view) {
  const seconds = view.options.stuck_seconds;
  /** @param {boolean} stuck */
  const who = (stuck) => namesOf(view, seatsWhere(view, stuck)) || "Nobody";
  return [
    h(
      "div.prose",
      {},
      h("p", {}, "Say “I’m stuck” when flipping brings up nothing to play. You can still play on."),
      h(
        "p",
        {},
        "Once everyone has said so, ",
        typeof seconds === "number" && `or after ${duration(seconds)} without progress, `,
        "every stock shifts by one card, so that flips bring up other cards. If no card could be ",
        "played even then, or three shifts have not helped, the round ends and is scored.",
      ),
      h("p", {}, "Progress by anyone clears the votes."),
    ),
    h(
      "dl.pairs",
      {},
      [h("dt", {}, "Stuck"), h("dd", {}, who(true))],
      [h("dt", {}, "Still playing"), h("dd", {}, who(false))],
    ),
  ];
}

/**
 * @param {NertzView} view
 * @param {boolean} stuck
 */
function seatsWhere({ board }, stuck) {
  return board.layouts.flatMap((layout, seat) => (layout.stuck === stuck ? seat : []));
}
