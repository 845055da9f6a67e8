/**
 * Laying off with full-size buttons, however small a crowded table has made the melds.
 * @import { Move } from "../../api/types.js"
 * @import { Player } from "./player.js"
 * @import { RummyView } from "./types.js"
 */

import { fan } from "../../cards/card.js";
import { longName, shortName } from "../../cards/names.js";
import { button } from "../../ui/controls.js";
import { dialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { nameOf, nameplate } from "../../ui/seats.js";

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
export function layOffLabel(view, { card, meld, end }) {
  return `Lay off ${longName(card)} on ${meldLabel(view, meld)}${end ? `, ${end} end` : ""}`;
}

/**
 * Lays off the chosen card, and asks where if it fits in more than one place.
 * @param {Player} player
 * @param {{meld?: number}} [only]
 */
export function layOff(player, only = {}) {
  const [view, wish] = [player.view(), { type: "lay_off", card: player.card, ...only }];
  const moves = player.moves(wish.type, wish);
  if (moves.length < 2) return player.attempt(wish);
  return dialog(`Where does ${shortName(moves[0].card)} go?`, (close) => {
    const places = moves.map((move) => {
      const { owner, cards } = view.board.melds[move.meld];
      const end = move.end ?? "high";
      const result = end === "low" ? [move.card, ...cards] : [...cards, move.card];
      const choose = () => {
        close();
        return player.attempt(move);
      };
      const label = [nameplate(view, owner), fan(result, { class: end })];
      return button(label, choose, { "aria-label": layOffLabel(view, move) });
    });
    return h("div.rummy-places", {}, places);
  });
}
