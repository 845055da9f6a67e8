/**
 * The Rummy table: the other seats, the piles, and your own melds and hand.
 * @import { Play, Show } from "../game.js"
 * @import { RummyView } from "./types.js"
 */

import { travel } from "../../cards/travel.js";
import { h, render } from "../../ui/dom.js";
import { otherSeats } from "../../ui/seats.js";
import { flightsOf } from "./flights.js";
import { listen } from "./gestures.js";
import { Hand } from "./hand.js";
import { middleOf } from "./middle.js";
import { handOf, handTools } from "./own-hand.js";
import { Player } from "./player.js";
import { promptOf } from "./prompt.js";
import { seatOf } from "./seat.js";
import { describe } from "./words.js";

const NEWS_LINES = 3;

/**
 * @param {HTMLElement} root
 * @param {Play | null} play
 * @returns {Show}
 */
export function createBoard(root, play) {
  /** @type {RummyView} */
  let view;
  /** @type {string[]} */
  let news = [];
  const player = play && new Player(play, () => view, draw);
  let hand = player?.hand ?? new Hand();
  if (player) listen(root, player);

  function draw() {
    const { you } = view;
    const active = you === null || view.status !== "playing" ? null : player;
    const others = otherSeats(view).map((seat) => seatOf(view, seat, active));
    const far = you === null ? others.splice(0, Math.ceil(others.length / 2)) : others.splice(0);
    const near =
      you === null
        ? h("div.seats", {}, others)
        : h(
            "div.near",
            {},
            seatOf(view, you, active),
            active && promptOf(view, active),
            handOf(hand, active),
            active && handTools(active),
          );
    render(
      root,
      h(
        "div.rummy",
        { class: [far.length > 3 && "many", you === null && "watched"] },
        h("div.seats", {}, far),
        middleOf(view, active, news),
        near,
      ),
    );
  }

  return (next, events) => {
    if (!player && next.you !== view?.you) hand = new Hand();
    view = next;
    const cards = view.you === null ? null : view.board.hands[view.you].cards;
    hand.match(view.id, view.round, cards ?? []);
    const told = events.filter((event) => event.answer !== "pass");
    const lines = told.flatMap((event) => describe(event, view) ?? []);
    news = events.length ? [...news, ...lines].slice(-NEWS_LINES) : [];
    const flown = events.filter((event) => !(player?.dropping && event.seat === view.you));
    travel(root, flightsOf(flown, view, hand), draw);
    player?.passIfAsked();
  };
}
