/**
 * What the game asks of you now, with the buttons that answer it.
 * @import { Child } from "../../ui/dom.js"
 * @import { Player } from "./player.js"
 * @import { RummyView } from "./types.js"
 */

import { shortName } from "../../cards/names.js";
import { button, primary } from "../../ui/controls.js";
import { countdown } from "../../ui/countdown.js";
import { h } from "../../ui/dom.js";
import { namesOf } from "../../ui/seats.js";
import { counted } from "../../ui/words.js";
import { layOff } from "./places.js";

/**
 * @param {RummyView} view
 * @param {Player} player
 */
export function promptOf(view, player) {
  const [asked, buttons] = player.hasDrawn ? playing(player) : offering(view, player);
  const building = !player.isDown && player.hand.chosen.length > 1;
  const { ways, fault } = building ? player.choice : { ways: [], fault: null };
  const verdict = building && (fault ?? `That is a ${ways[0].kind}.`);
  // A question about the card on offer cannot wait, and a meld can.
  const text = player.hasDrawn || !buttons ? verdict || asked : asked;
  return h(
    "div.prompt",
    {},
    h("p", {}, h("span", { "aria-live": "polite" }, text), countdown(view.deadline, "buy")),
    h(
      "div.actions",
      {},
      ways.length > 0 && button("Set aside", () => player.setAside()),
      !player.hand.chosen.length && otherWay(player),
      buttons,
    ),
  );
}

/**
 * @param {Player} player
 * @returns {[string, Child]}
 */
function playing(player) {
  const { card, hand } = player;
  const act = () => player.attempt({ type: "discard", card });
  const props = { key: "discard", "data-act": "discard", "data-card": card };
  const hint = h("small", {}, hand.chosen.length ? "one card only" : "choose a card");
  const discard = card
    ? primary(`Discard ${shortName(card)}`, act, props)
    : button(["Discard ", hint], act, { ...props, class: "unready" });
  if (player.moves("lay_off", { card }).length) {
    // A finger's tap is followed by a mouse's events, which would close the dialog that it opened.
    const onpointerdown = (/** @type {Event} */ event) => event.preventDefault();
    const lay = primary("Lay off", () => layOff(player), { onpointerdown });
    const keep = button(`Discard ${shortName(card ?? "")}`, act, props);
    return ["Tap a + to lay it off there.", [lay, keep]];
  }
  if (player.moves("lay_off").length) return ["Lay off the marked cards, or discard.", discard];
  if (player.wayDown) return ["Go down, or discard.", discard];
  if (!card) return ["Discard a card to end your turn.", discard];
  return [player.isDown ? "It fits no meld." : "Discard it, or choose more for a meld.", discard];
}

/**
 * @param {RummyView} view
 * @param {Player} player
 * @returns {[string, Child]}
 */
function offering(view, player) {
  const { offer, turn } = view.board;
  /**
   * @param {typeof button} look
   * @param {string} label
   * @param {string} type
   * @param {Record<string, unknown>} [fields]
   */
  const answer = (look, label, type, fields) =>
    player
      .moves(type, fields)
      .map((move) => look(label, () => player.make(move), { "data-act": type }));

  const name = offer ? shortName(offer.card) : "";
  const askers = offer?.asked.length ? `${namesOf(view, offer.asked)} would buy ${name}.` : "";
  if (player.moves("draw").length) {
    const take = answer(button, `Take ${name}`, "draw", { from: "discard" });
    const draw = answer(primary, askers ? "Allow and draw" : "Draw", "draw", { from: "main" });
    return [askers || "Draw a card.", [take, draw]];
  }
  if (player.moves("buy").length && !player.autoPass.answers) {
    const contested = player.moves("allow").length > 0;
    const buttons = contested
      ? [answer(button, "Buy it myself", "disallow"), answer(button, "Allow", "allow")]
      : [answer(button, `Buy ${name}`, "buy"), answer(button, "Pass", "pass")];
    const extras = counted(player.rules.buyCards, "more card");
    return [contested ? askers : `Buy ${name}, with ${extras}?`, buttons];
  }
  if (view.you !== null && offer?.asked.includes(view.you)) return [`You asked for ${name}.`, null];
  const held = turn === view.you && offer && view.board.phase === "buying";
  return [held ? `The others may still buy ${name}.` : "", null];
}

/**
 * Another reading of the last meld set aside that has one, or the server's next suggestion.
 * @param {Player} player
 */
function otherWay(player) {
  const { aside } = player.hand;
  const ways = aside.findLast((each) => each.ways.length > 1)?.ways;
  const next = () => {
    if (ways) ways.push(...ways.splice(0, 1));
    else player.way++;
    player.redraw();
  };
  if (ways) return player.hasDrawn && button("Move the jokers", next);
  return !aside.length && player.moves("go_down").length > 1 && button("Another way", next);
}
