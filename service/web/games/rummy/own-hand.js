/**
 * Your own cards, at the near edge of the table.
 * @import { Player } from "./player.js"
 * @import { Hand } from "./hand.js"
 */

import { card } from "../../cards/card.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { NO_BUYS } from "./refusals.js";

/**
 * @param {Hand} hand
 * @param {Player | null} player
 */
export function handOf({ aside, loose, isWild }, player) {
  const cards = [...aside.flatMap(({ held }) => held), ...loose].map((held) => {
    const isLoose = loose.includes(held);
    return card(held.card, "full", {
      key: held.id,
      class: [
        held.chosen && "chosen",
        held.fresh && "fresh",
        !isLoose && "aside",
        player?.moves("lay_off", { card: held.card }).length && "fits",
        player?.moves("swap", { card: held.card }).length && "swaps",
      ],
      "data-id": held.id,
      "data-card": held.card,
      title: isLoose ? isWild(held.card) && "Wild" : "Set aside. Tap to put its meld back.",
      ...(player && {
        "aria-pressed": held.chosen,
        "data-drag": isLoose && held.id,
        "data-drop": "hand",
        onclick: () => player.toggle(held),
      }),
    });
  });
  const props = { role: "group", "aria-label": "Your hand", "data-drop": player && "hand" };
  return h("div.hand", props, cards);
}

/** @param {Player} player */
export function handTools(player) {
  const { hand, autoPass } = player;
  const by = hand.order === "suit" ? "rank" : "suit";
  const sort = () => {
    hand.sort(by);
    player.redraw();
  };
  /** @param {{target: HTMLInputElement}} event */
  const onchange = (event) => {
    autoPass.on = event.target.checked;
    player.redraw();
    autoPass.pass();
  };
  const disabled = player.isBarredFromBuying;
  const box = h("input", { type: "checkbox", checked: autoPass.on, disabled, onchange });
  return h(
    "div.hand-tools",
    {},
    button(`Sort by ${by}`, sort, { key: "sort" }),
    h("label.button", { title: disabled && NO_BUYS }, box, "Auto-pass"),
  );
}
