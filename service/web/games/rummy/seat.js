/**
 * A seat at the table, with its melds.
 * @import { Player } from "./player.js"
 * @import { RummyView } from "./types.js"
 */

import { back, card, fan } from "../../cards/card.js";
import { h } from "../../ui/dom.js";
import { colourOf, nameOf, nameplate } from "../../ui/seats.js";
import { counted } from "../../ui/words.js";
import { jokerFor } from "./melds.js";
import { meldLabel, moveLabel } from "./places.js";
import { optionsOf } from "./rules.js";

/**
 * @param {RummyView} view
 * @param {number} seat
 * @param {Player | null} player
 */
export function seatOf(view, seat, player) {
  const { hands, melds, offer, turn } = view.board;
  const { count, cards, down, buys_left: buys } = hands[seat];
  const buying = buys !== null && !(down && optionsOf(view).once_down !== "free");
  const own = seat === view.you;
  const backs = Array.from({ length: count }, () => back());
  return h(
    "section.seat",
    {
      key: seat,
      class: [own && "own", view.status === "playing" && turn === seat && "on-turn"],
      "data-seat": seat,
      "aria-label": nameOf(view, seat),
      vars: { seat: colourOf(seat) },
    },
    h(
      "header",
      {},
      nameplate(view, seat),
      offer?.asked.includes(seat) && h("span.tag.lit", {}, "buying"),
      offer?.declined.includes(seat) && h("span.tag", {}, "passed"),
      h("span.facts", {}, counted(count, "card"), buying && ` · ${counted(buys, "buy")}`),
    ),
    !own && (cards ? fan(cards, { class: "held" }) : h("span.fan.held.backs", {}, backs)),
    h(
      "div.melds",
      {},
      melds.map((meld, index) => meld.owner === seat && meldOf(view, index, player)),
    ),
  );
}

/**
 * @param {RummyView} view
 * @param {number} index
 * @param {Player | null} player
 */
function meldOf(view, index, player) {
  const meld = view.board.melds[index];
  const fitting = player?.moves("lay_off", { card: player.card, meld: index }) ?? [];
  const [swap] = player?.moves("swap", { card: player.card, meld: index }) ?? [];
  const lit = player && swap ? jokerFor(meld, swap.card, player.rules) : -1;
  const cards = meld.cards.map((each, at) =>
    at === lit
      ? card(each, "side", {
          class: "swap",
          "aria-label": moveLabel(view, swap),
          "data-drop": "swap",
          "data-meld": index,
          onclick: () => player?.make(swap),
        })
      : card(each, "side"),
  );
  /** @param {{target: Element, currentTarget: Element}} event */
  const refuse = ({ target, currentTarget }) => {
    if (target.closest(".swap")) return;
    const wish = { type: "lay_off", card: player?.card, meld: index };
    player?.refuse(wish, currentTarget.getBoundingClientRect());
  };
  const places = fitting.map((move) =>
    h(
      "button.opening",
      {
        key: move.end,
        class: [move.end ?? "high", fitting.length === 1 && "only"],
        "aria-label": moveLabel(view, move),
        "data-drop": "meld",
        "data-meld": index,
        "data-end": move.end,
        onclick: () => player?.make(move),
      },
      h("span", {}, "+"),
    ),
  );
  return h(
    "div.meld",
    {
      key: index,
      role: "group",
      class: fitting.length > 0 && "inviting",
      "aria-label": meldLabel(view, index),
      "data-drop": player && "meld",
      "data-meld": index,
      onclick: player && !fitting.length ? refuse : null,
    },
    h("span.fan", {}, cards),
    places,
  );
}
