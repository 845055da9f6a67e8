/**
 * Laying off and swapping with full-size buttons, however small a crowded table has made the melds.
 * @import { Move } from "../../api/types.js"
 * @import { Player } from "./player.js"
 * @import { RummyView } from "./types.js"
 */

import { card } from "../../cards/card.js";
import { longName, shortName } from "../../cards/names.js";
import { button } from "../../ui/controls.js";
import { dialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { nameOf, nameplate } from "../../ui/seats.js";
import { jokerFor } from "./melds.js";

/**
 * @param {RummyView} view
 * @param {number} meld
 */
export function meldLabel(view, meld) {
  const { owner, kind } = view.board.melds[meld];
  return `${nameOf(view, owner)}’s ${kind}`;
}

/**
 * @param {RummyView} view
 * @param {Move} move
 */
export function moveLabel(view, { type, card, meld, end }) {
  if (type === "swap") return `Swap ${longName(card)} for the joker in ${meldLabel(view, meld)}`;
  return `Lay off ${longName(card)} on ${meldLabel(view, meld)}${end ? `, ${end} end` : ""}`;
}

/**
 * Lays off or swaps the chosen card, and asks where if there is more than one place.
 * @param {Player} player
 * @param {"lay_off" | "swap"} type
 * @param {{meld?: number}} [only]
 */
export function place(player, type, only = {}) {
  const [view, wish] = [player.view(), { type, card: player.card, ...only }];
  const moves = player.moves(wish.type, wish);
  if (moves.length < 2) return player.attempt(wish);
  return dialog(`Where does ${shortName(moves[0].card)} go?`, (close) => {
    const places = moves.map((move) => {
      const meld = view.board.melds[move.meld];
      const end = move.end === "low" ? 0 : meld.cards.length;
      const at = type === "swap" ? jokerFor(meld, move.card, player.rules) : end;
      const result = meld.cards
        .toSpliced(at, type === "swap" ? 1 : 0, move.card)
        .map((each, index) => card(each, "side", { class: index === at && "placed" }));
      const choose = () => {
        close();
        return player.attempt(move);
      };
      const label = [nameplate(view, meld.owner), h("span.fan", {}, result)];
      return button(label, choose, { "aria-label": moveLabel(view, move) });
    });
    return h("div.rummy-places", {}, places);
  });
}
