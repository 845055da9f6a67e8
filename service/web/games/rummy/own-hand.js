/**
 * Your own cards, at the near edge of the table.
 * @import { Player } from "./player.js"
 * @import { Hand } from "./hand.js"
 */

import { card } from "../../cards/card.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";

const MOST_IN_A_NARROW_ROW = 13;

/**
 * @param {Hand} hand
 * @param {Player | null} player
 */
export function handOf({ loose }, player) {
  const cards = loose.map((held) =>
    card(held.card, "full", {
      key: held.id,
      class: [
        held.chosen && "chosen",
        held.fresh && "fresh",
        player?.moves("lay_off", { card: held.card }).length && "fits",
      ],
      "data-id": held.id,
      ...(player && {
        "aria-pressed": held.chosen,
        "data-drag": held.id,
        "data-drop": "hand",
        onclick: () => player.toggle(held),
      }),
    }),
  );
  const rows = Math.ceil(cards.length / MOST_IN_A_NARROW_ROW) || 1;
  /** @param {number} across */
  const overlapped = (across) => Math.max(1, across - 1);
  const vars = {
    "wide-steps": overlapped(cards.length),
    "narrow-steps": overlapped(Math.ceil(cards.length / rows)),
  };
  return h("div.hand", { role: "group", "aria-label": "Your hand", vars }, cards);
}

/** @param {Player} player */
export function handTools(player) {
  /** @param {"rank" | "suit"} by */
  const sort = (by) =>
    button(`Sort by ${by}`, () => {
      player.hand.sort(by);
      player.redraw();
    });
  /** @param {{target: HTMLInputElement}} event */
  const onchange = (event) => {
    player.autoPass = event.target.checked;
  };
  const autoPass = h("input", { type: "checkbox", checked: player.autoPass, onchange });
  return h("div.hand-tools", {}, sort("rank"), sort("suit"), h("label", {}, autoPass, "Auto-pass"));
}
