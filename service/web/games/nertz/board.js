/**
 * The Nertz table: the other seats, the foundations, and your own layout.
 * @import { GameEvent } from "../../api/types.js"
 * @import { Flight } from "../../cards/travel.js"
 * @import { Play, Show } from "../game.js"
 * @import { NertzView } from "./types.js"
 */

import { travel } from "../../cards/travel.js";
import { button, primary } from "../../ui/controls.js";
import { countdown } from "../../ui/countdown.js";
import { h, render } from "../../ui/dom.js";
import { otherSeats } from "../../ui/seats.js";
import { toast } from "../../ui/toast.js";
import { foundationsOf } from "./foundations.js";
import { Hands } from "./hands.js";
import { layoutOf } from "./layout.js";

/**
 * @param {HTMLElement} root
 * @param {Play | null} play
 * @returns {Show}
 */
export function createBoard(root, play) {
  /** @type {NertzView} */
  let view;
  const hands = play && new Hands(root, play, () => view, draw);

  function draw() {
    const { you } = view;
    const active = you === null ? null : hands;
    const others = otherSeats(view).map((seat) => layoutOf(view, seat, null));
    // With nobody to sit at the bottom, the seats face each other across the foundations.
    const far = you === null ? others.splice(0, Math.ceil(others.length / 2)) : others.splice(0);
    const size =
      far.length > 6 ? "crowd" : far.length > 3 ? "many" : far.length > 1 ? "few" : "one";
    const starting = play && countdown(view.deadline, "countdown");
    render(
      root,
      h(
        "div.nertz",
        { class: [size, you === null ? "watched" : "seated"], vars: { across: far.length } },
        h("div.rivals", {}, far),
        foundationsOf(view, active),
        you === null
          ? h("div.rivals", {}, others)
          : layoutOf(view, you, active, active && calls(view, active)),
        starting && h("div.starting", {}, starting),
      ),
    );
  }

  return (next, events) => {
    view = next;
    if (hands && !view.legal_moves.length) hands.held = null;
    if (play && events.some((event) => event.type === "rotated")) {
      toast("The table was stuck, so every stock has shifted by one card.");
    }
    const flights = events.flatMap((event) => flightsOf(event, view, hands));
    travel(root, flights, draw);
  };
}

/**
 * @param {NertzView} view
 * @param {Hands} hands
 */
function calls(view, hands) {
  /** @param {string} type */
  const may = (type) => view.legal_moves.some((move) => move.type === type);
  return h(
    "div.calls",
    {},
    may("call_nertz") && primary("Call Nertz!", () => hands.say("call_nertz")),
    button("I’m stuck", () => hands.say("stuck"), { disabled: !may("stuck") }),
  );
}

/**
 * @param {GameEvent} event
 * @param {NertzView} view
 * @param {Hands | null} hands
 * @returns {Flight[]}
 */
function flightsOf(event, view, hands) {
  /** @param {string} place */
  const at = (place) =>
    `${place.startsWith("foundation") ? "" : `[data-seat="${event.seat}"]`} [data-place="${place}"]`;
  if (event.type === "flipped") return [{ from: at("stock"), to: `${at("waste")} .card` }];
  if (event.type === "waste_turned") return [{ from: at("waste"), to: `${at("stock")} .card` }];
  if (event.type !== "played") return [];
  // A dropped card is at its place already.
  if (event.seat === view.you && hands?.sent.get(event.from)?.dropped) return [];
  return event.cards.map((/** @type {string} */ _, /** @type {number} */ index) => {
    const which = `[data-count="${event.cards.length - index}"]`;
    const landed = event.to.startsWith("work") ? which : ".card";
    return { from: `${at(event.from)} ${which}`, to: `${at(event.to)} ${landed}` };
  });
}
