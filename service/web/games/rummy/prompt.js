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
import { place } from "./places.js";
import { distance } from "./plan.js";
import { mustWaitToLayOff } from "./refusals.js";
import { optionsOf } from "./rules.js";
import { listed } from "./words.js";

const MOST_NAMED = 3;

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
  const [fits, swaps] = ["lay_off", "swap"].map((type) => player.moves(type, { card }).length > 0);
  if (fits || swaps) {
    const buttons = [
      fits && primary("Lay off", () => place(player, "lay_off"), { key: "lay_off" }),
      swaps && (fits ? button : primary)("Swap", () => place(player, "swap"), { key: "swap" }),
      button(`Discard ${shortName(card ?? "")}`, act, props),
    ];
    if (fits && swaps) return ["Tap a +, or the lit joker.", buttons];
    return [fits ? "Tap a + to lay it off there." : "Tap the lit joker to swap for it.", buttons];
  }
  if (player.moves("lay_off").length) return ["Lay off the marked cards, or discard.", discard];
  const [swap] = player.moves("swap");
  if (swap && !card) return [`You can swap ${shortName(swap.card)} for a joker.`, discard];
  if (player.wayDown) return ["Go down, or discard.", discard];
  if (mustWaitToLayOff(player.view())) return ["Discard now, and lay off next turn.", discard];
  if (!card) return [leftOver(player) || "Discard a card to end your turn.", discard];
  return [player.isDown ? "It fits no meld." : "Discard it, or choose more for a meld.", discard];
}

/**
 * What keeps a hand from going down in an all-out round, when every meld is ready.
 * @param {Player} player
 */
function leftOver(player) {
  if (player.isDown || !player.rules.allOut) return "";
  const { plan } = player;
  const { length } = plan.over;
  if (!length || distance(plan) > length) return "";
  const cards = length > MOST_NAMED ? `${length} cards` : listed(plan.over.map(shortName));
  return `All out: ${cards} ${length > 1 ? "are" : "is"} left over.`;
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
    const barred = player.isDown && optionsOf(view).once_down === "no_discards";
    return [
      askers || (barred ? "You are down, so draw from the main pile." : "Draw a card."),
      [take, draw],
    ];
  }
  if (player.moves("buy").length && !player.autoPass.answers) {
    const contested = player.moves("allow").length > 0;
    const buttons = contested
      ? [answer(button, "Buy it myself", "disallow"), answer(button, "Allow", "allow")]
      : [answer(button, `Buy ${name}`, "buy"), answer(button, "Pass", "pass")];
    const { buyCards } = player.rules;
    const extras = buyCards ? `, with ${counted(buyCards, "more card")}` : "";
    return [contested ? askers : `Buy ${name}${extras}?`, buttons];
  }
  if (view.you !== null && offer?.asked.includes(view.you)) return [`You asked for ${name}.`, null];
  const held = turn === view.you && offer && view.board.phase === "buying";
  return [held ? `The others may still buy ${name}.` : leftOver(player), null];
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
    player.hintedWay = null;
    player.redraw();
  };
  if (ways)
    return (
      player.hasDrawn &&
      button(`Move the ${optionsOf(player.view()).wild_twos ? "wilds" : "jokers"}`, next)
    );
  return !aside.length && player.moves("go_down").length > 1 && button("Another way", next);
}
