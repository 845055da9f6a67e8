/**
 * The Rummy table: the seats with their melds, the piles, and your hand.
 * @import { GameEvent } from "../../api/types.js"
 * @import { Play, Show } from "../game.js"
 * @import { RummyView } from "./types.js"
 */

import { travel } from "../../cards/travel.js";
import { h, render } from "../../ui/dom.js";
import { otherSeats } from "../../ui/seats.js";
import { flightsOf, OWN_HAND } from "./flights.js";
import { listen } from "./gestures.js";
import { Hand } from "./hand.js";
import { fitSeats, handLayout } from "./layout.js";
import { middleOf } from "./middle.js";
import { extended } from "./news.js";
import { handOf } from "./own-hand.js";
import { Player } from "./player.js";
import { promptOf } from "./prompt.js";
import { optionsOf, rulesOf } from "./rules.js";
import { seatOf } from "./seat.js";
import { trayOf } from "./tray.js";

const MOST_SEATS_WITH_BIG_PILES = 4;

/**
 * @param {HTMLElement} root
 * @param {Play | null} play
 * @returns {Show}
 */
export function createBoard(root, play) {
  /** @type {RummyView} */
  let view;
  /** @type {GameEvent[]} */
  let log = [];
  let fitted = "";
  const player = play && new Player(root, play, () => view, draw);
  let hand = player?.hand ?? new Hand();
  if (player) listen(root, player);
  new ResizeObserver(() => view && draw()).observe(root);

  function draw() {
    const { you, board } = view;
    const active = you === null || view.status !== "playing" ? null : player;
    const vars = handLayout(root.getBoundingClientRect(), hand.all.length);
    const rivals = otherSeats(view).map((seat) => seatOf(view, seat, active));
    render(
      root,
      h(
        "div.rummy",
        {
          class: [
            view.seats.length > MOST_SEATS_WITH_BIG_PILES && "many",
            optionsOf(view).wild_twos && "wild-twos",
          ],
          vars,
        },
        h(
          "div.seats",
          { role: "group", "aria-label": "The seats" },
          h("div.rivals", {}, rivals),
          you !== null && seatOf(view, you, active),
        ),
        middleOf(view, active, log),
        active && h("div.desk", {}, trayOf(active), promptOf(view, active)),
        you !== null && handOf(hand, active),
      ),
    );
    // Fitting lays the page out several times, so it waits until something has changed size.
    const seats = /** @type {HTMLElement} */ (root.querySelector(".seats"));
    const shown = [board.melds, board.hands.map(({ cards }) => cards?.length), you];
    const sizes = JSON.stringify([seats.offsetWidth, seats.offsetHeight, shown]);
    if (sizes !== fitted || seats.scrollHeight > seats.clientHeight) {
      fitSeats(seats, Number.parseFloat(vars.own));
    }
    fitted = sizes;
  }

  return (next, events, given, advised = null) => {
    if (!player && next.you !== view?.you) hand = new Hand();
    const [before, hadDrawn] = [view, view && player?.hasDrawn];
    view = next;
    log = given ?? extended(log, events);
    const cards = view.you === null ? null : view.board.hands[view.you].cards;
    hand.isWild = rulesOf(view).isWild;
    hand.match(view.id, view.round, cards ?? []);
    if (player?.isDown) hand.aside = [];
    // With a card still chosen, the second tap of a hasty draw would discard it.
    if (player?.card && player.hasDrawn && !hadDrawn) hand.choose();
    player?.advise(advised);
    player?.autoPass.watchForUndo(before, events);
    // A card that was dragged is there already.
    const flights = flightsOf(events, view, hand).filter(
      ({ from }) => !(player?.dropping && from.startsWith(OWN_HAND)),
    );
    travel(root, flights, draw);
    player?.autoPass.pass();
  };
}
