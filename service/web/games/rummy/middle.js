/**
 * The middle of the table: the contract, what has happened, and the two piles.
 * @import { GameEvent } from "../../api/types.js"
 * @import { Player } from "./player.js"
 * @import { RummyView } from "./types.js"
 */

import { back, card, fan, pile } from "../../cards/card.js";
import { longName } from "../../cards/names.js";
import { h } from "../../ui/dom.js";
import { counted } from "../../ui/words.js";
import { newsOf } from "./news.js";
import { handTools } from "./own-hand.js";
import { contractName } from "./words.js";

/**
 * @param {RummyView} view
 * @param {Player | null} player
 * @param {GameEvent[]} log
 */
export function middleOf(view, player, log) {
  const { board } = view;
  const top = board.discard_top;
  const draw = { type: "draw", from: "main" };
  const other = player?.hasDrawn
    ? { type: "discard", card: player.card }
    : { type: "draw", from: "discard" };
  const main = pile(board.main_count ? back() : h("span.again", {}, "↻"), board.main_count, {
    class: player?.moves(draw.type, draw).length && "inviting",
    "aria-label": `Main pile, ${counted(board.main_count, "card")}`,
    "data-place": "main",
    "data-drop": player && "main",
    onclick: player && (() => player.attempt(draw)),
  });
  const discards = pile(top && card(top), null, {
    class: player?.moves(other.type, other).length && "inviting",
    "aria-label": `Discard pile, ${top ? longName(top) : "empty"}`,
    "data-place": "discard",
    "data-deep": board.discard_count > 1,
    "data-drop": player && "discard",
    onclick: player && (() => player.attempt(other)),
  });
  return h(
    "section.middle",
    { "aria-label": "The piles" },
    h(
      "div.story",
      {},
      h("p.contract", {}, h("small", {}, "Contract "), contractName(board.contract)),
      newsOf(log, player !== null),
    ),
    h("div.piles", {}, main, discards),
    player && handTools(player),
    board.main &&
      board.discards &&
      h(
        "div.hidden-cards",
        {},
        [h("span", {}, "Main"), fan(board.main)],
        [h("span", {}, "Discards"), fan(board.discards)],
      ),
  );
}
