/**
 * The Nertz table: the other seats, the foundations, and your own layout.
 * @import { Play, Show } from "../game.js"
 * @import { Change } from "./pending.js"
 */

import { travel } from "../../cards/travel.js";
import { countdown } from "../../ui/countdown.js";
import { h, render } from "../../ui/dom.js";
import { otherSeats } from "../../ui/seats.js";
import { toast } from "../../ui/toast.js";
import { callsOf } from "./calls.js";
import { fit } from "./fit.js";
import { flightsOf, turningUp } from "./flights.js";
import { foundationsOf, slotsFor } from "./foundations.js";
import { Hands } from "./hands.js";
import { ownLayout, rivalLayout } from "./layout.js";
import { Pending } from "./pending.js";

/**
 * @param {HTMLElement} root
 * @param {Play | null} play
 * @returns {Show}
 */
export function createBoard(root, play) {
  /** @type {Pending} */
  let pending;
  const hands = play && new Hands(root, play, () => pending, show);

  // The size is kept, since to measure it at each move would make the browser lay the page out twice.
  let room = { width: 0, height: 0 };
  new ResizeObserver(([{ contentRect }]) => {
    room = contentRect;
    // A scroll bar that comes or goes as the board is drawn must not resize it in this same frame.
    if (pending) requestAnimationFrame(draw);
  }).observe(root);

  function draw() {
    if (!room.width) room = root.getBoundingClientRect();
    const { view } = pending;
    const { you, board } = view;
    const active = you === null ? null : hands;
    const others = otherSeats(view);
    const open = Boolean(board.layouts[0].stock);
    const { shape, own, rivals, slots } = fit(room.width, room.height, {
      piles: board.layouts[0].work.length,
      slots: slotsFor(view),
      rivals: others.length,
      seated: you !== null,
      controls: Boolean(active),
      open,
    });
    const vars = { card: `${rivals.card}px`, width: `${rivals.width}px`, columns: rivals.columns };
    /** @param {number[]} seats */
    const rowsOf = (seats) =>
      h(
        "div.rivals",
        { class: rivals.detail, vars },
        seats.map((seat) => rivalLayout(view, seat, rivals, Boolean(active))),
      );
    // With nobody to sit at the bottom, the seats face each other across the foundations.
    const rowsAbove = Math.ceil(others.length / rivals.columns / 2);
    const far = own ? others.length : rowsAbove * rivals.columns;
    const starting = play && countdown(view.deadline, "countdown");
    render(
      root,
      h(
        "div.nertz",
        // With every card shown the board may scroll, and the keyboard must be able to reach it.
        { class: shape, tabindex: open ? 0 : null, "data-pending": pending.moves.length > 0 },
        rowsOf(others.slice(0, far)),
        foundationsOf(view, active, slots),
        own && you !== null
          ? ownLayout(view, you, own, active, active && callsOf(view, active))
          : rowsOf(others.slice(far)),
        starting && h("div.starting", {}, starting),
      ),
    );
  }

  /** @param {Change} [change] */
  function show(change) {
    travel(root, change ? flightsOf(change) : [], () => turningUp(root, draw));
  }

  return (view, events, _log, advised = null) => {
    if (hands) hands.advised = advised;
    pending ??= new Pending(view);
    const change = pending.confirm(view, events);
    const rotated = events.some((event) => event.type === "rotated");
    hands?.review(rotated && hands.held?.from === "waste");
    if (play && rotated) {
      toast("The table was stuck, so every stock has shifted by one card. Flips show new cards.");
    }
    show(play ? change : { made: events, takenBack: [] });
  };
}
