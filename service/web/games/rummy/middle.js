/**
 * The middle of the table: the contract, the two piles, and what just happened.
 * @import { Player } from "./player.js"
 * @import { RummyView } from "./types.js"
 */

import { back, card, fan, pile } from "../../cards/card.js";
import { longName } from "../../cards/names.js";
import { h } from "../../ui/dom.js";
import { counted } from "../../ui/words.js";
import { contractName } from "./words.js";

/**
 * @param {RummyView} view
 * @param {Player | null} player
 * @param {string[]} news
 */
export function middleOf({ board }, player, news) {
  const [draw] = player?.moves("draw", { from: "main" }) ?? [];
  const [take] = player?.moves("draw", { from: "discard" }) ?? [];
  const [discard] = player?.moves("discard", { card: player.card }) ?? [];
  const top = board.discard_top;
  const main = pile(board.main_count ? back() : h("span.again", {}, "↻"), board.main_count, {
    class: draw && "inviting",
    "aria-label": `Main pile, ${counted(board.main_count, "card")}`,
    "data-place": "main",
    onclick: player && (() => player.make(draw ?? { type: "draw", from: "main" })),
  });
  const discards = pile(top && card(top), null, {
    class: (take || discard) && "inviting",
    "aria-label": `Discard pile, ${top ? longName(top) : "empty"}`,
    "data-place": "discard",
    "data-deep": board.discard_count > 1,
    "data-drop": player && "discard",
    onclick: player && (() => player.make(take ?? discard)),
  });
  return h(
    "section.middle",
    { "aria-label": "The piles" },
    h(
      "p.contract",
      {},
      h("small", {}, "Contract"),
      contractName(board.contract).replace(/(\d) /g, "$1\u00a0"),
    ),
    h("div.piles", {}, main, discards),
    h(
      "ol.news",
      { "aria-label": "Latest moves", "aria-live": player && "polite" },
      news.map((line) => h("li", { key: line }, line)),
    ),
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
