/**
 * What the game asks of you now, with the buttons that answer it.
 * @import { Child } from "../../ui/dom.js"
 * @import { Player } from "./player.js"
 * @import { Group, RummyView } from "./types.js"
 */

import { fan } from "../../cards/card.js";
import { shortName } from "../../cards/names.js";
import { button, primary } from "../../ui/controls.js";
import { countdown } from "../../ui/countdown.js";
import { h } from "../../ui/dom.js";
import { namesOf } from "../../ui/seats.js";

/**
 * @param {RummyView} view
 * @param {Player} player
 */
export function promptOf(view, player) {
  const [text, buttons] = question(view, player);
  const picking = !player.isDown && player.hand.chosen.length >= 3;
  return [
    tray(player),
    h(
      "div.prompt",
      {},
      h("p", {}, text, countdown(view.deadline, "buy")),
      h("div.actions", {}, picking && button("Set aside", () => player.setAside()), buttons),
    ),
  ];
}

/**
 * @param {RummyView} view
 * @param {Player} player
 * @returns {[string, Child]}
 */
function question(view, player) {
  const { offer, turn } = view.board;
  /**
   * @param {typeof button} look
   * @param {string} label
   * @param {string} type
   * @param {Record<string, unknown>} [fields]
   */
  const answer = (look, label, type, fields) =>
    player.moves(type, fields).map((move) => look(label, () => player.make(move)));

  if (player.moves("discard").length) {
    const { card } = player;
    const fits = player.moves("lay_off").length ? "Lay off the marked cards, or discard." : "";
    const discard = card && answer(primary, `Discard ${shortName(card)}`, "discard", { card });
    return [
      fits || (player.wayDown ? "Go down, or discard." : "Choose a card to discard."),
      discard,
    ];
  }
  const name = offer ? shortName(offer.card) : "";
  const askers = offer?.asked.length ? `${namesOf(view, offer.asked)} would buy ${name}.` : "";
  if (player.moves("draw").length) {
    const take = answer(button, `Take ${name}`, "draw", { from: "discard" });
    const draw = answer(primary, askers ? "Allow and draw" : "Draw", "draw", { from: "main" });
    return [askers || "Draw a card.", [take, draw]];
  }
  if (player.moves("buy").length && !player.autoPass) {
    const contested = player.moves("allow").length > 0;
    const buttons = contested
      ? [answer(button, "Buy it myself", "disallow"), answer(button, "Allow", "allow")]
      : [answer(button, `Buy ${name}`, "buy"), answer(button, "Pass", "pass")];
    return [contested ? askers : `Buy ${name}, with two more cards?`, buttons];
  }
  if (view.you !== null && offer?.asked.includes(view.you)) return [`You asked for ${name}.`, null];
  const held = turn === view.you && offer && view.board.phase === "buying";
  return [held ? `The others may still buy ${name}.` : "", null];
}

/**
 * The melds that would go down: those set aside, or else the server's suggestion.
 * @param {Player} player
 */
function tray(player) {
  const { hand, wayDown } = player;
  if (!hand.aside.length && !wayDown) return null;
  /** @param {() => unknown} change */
  const then = (change) => () => {
    change();
    player.redraw();
  };
  const aside = hand.aside.map((each, index) => [
    button(
      fan(each.ways[0].cards),
      then(() => hand.aside.splice(index, 1)),
      { class: "bare", title: "Put these back" },
    ),
    each.ways.length > 1 &&
      button(
        "⇄",
        then(() => each.ways.push(...each.ways.splice(0, 1))),
        { "aria-label": "Move the jokers" },
      ),
  ]);
  /** @type {Group[]} */
  const suggested = aside.length ? [] : wayDown?.melds;
  const others = !aside.length && player.moves("go_down").length > 1;
  return h(
    "div.tray",
    { role: "group", "aria-label": aside.length ? "Your melds" : "Suggested melds" },
    aside,
    suggested.map((meld) => fan(meld.cards)),
    others &&
      button(
        "Another way",
        then(() => player.way++),
      ),
    wayDown && primary("Go down", () => player.make(wayDown)),
  );
}
