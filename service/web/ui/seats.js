/**
 * What a seat is called, and its colour.
 * @import { Occupant, Summary } from "../api/types.js"
 */

import { icon } from "./controls.js";
import { h } from "./dom.js";

/** Neighbours differ most, and each is light enough to read on the felt. */
const COLOURS = [
  ...["#f0b840", "#5eb1f5", "#f4776b", "#b995f5", "#62d6b4", "#f78fc6"],
  ...["#c3dc5a", "#f79445", "#8792f7", "#e6e0d0", "#49cfe8", "#c99a76"],
];

/** @type {{online: string[] | null, you?: string, ended?: boolean}} Only a live table's own people know. */
let presence = { online: null };

/**
 * From now on, names say whether their players are online.
 * @param {string[] | null} online
 * @param {string} [you]
 * @param {boolean} [ended]  A bot account then stops following, and still comes to a rematch.
 */
export function showOnline(online, you, ended) {
  presence = { online, you, ended };
}

/** @param {Occupant} player */
export function onlineMark({ id, bot, account }) {
  if (!presence.online || bot || id === presence.you) return null;
  if (account === "bot" && presence.ended) return null;
  const state = presence.online.includes(id) ? "online" : "offline";
  return h("span.presence", { class: state, role: "img", "aria-label": state, title: state });
}

/**
 * The server's own bots are known by their names, and have none.
 * @param {{account: string | null}} player
 */
export function botAccountMark({ account }) {
  const props = { role: "img", "aria-label": "bot account", title: "A bot that a player runs" };
  return account === "bot" && h("span.bot-mark", props, icon("bot"));
}

/** @param {Occupant} player */
export function isPerson({ account }) {
  return account === "person";
}

/** @param {number} seat */
export function colourOf(seat) {
  return COLOURS[seat % COLOURS.length];
}

/**
 * @param {Summary} view
 * @param {number | null} number  Null is a host with no seat.
 */
export function nameOf(view, number) {
  if (number === null) return "The host";
  const seat = view.seats.find((each) => each.seat === number);
  return seat?.players.map((player) => player.label).join(" & ") || `Seat ${number + 1}`;
}

/**
 * @param {Summary} view
 * @param {string} id
 * @param {string} otherwise  For one who has no seat.
 */
export function labelOf(view, id, otherwise) {
  const players = view.seats.flatMap((seat) => seat.players);
  return players.find((player) => player.id === id)?.label ?? otherwise;
}

/**
 * @param {Summary} view
 * @param {number[]} seats
 */
export function namesOf(view, seats) {
  return new Intl.ListFormat("en-GB").format(seats.map((seat) => nameOf(view, seat)));
}

/**
 * A seat's name with its colour.
 * @param {Summary} view
 * @param {number} seat
 */
export function nameplate(view, seat) {
  const name = nameOf(view, seat);
  const { stand_in: away, players = [] } = view.seats.find((each) => each.seat === seat) ?? {};
  return h(
    "span.nameplate",
    { vars: { seat: colourOf(seat) }, title: name },
    h("bdi", {}, name),
    players.map(botAccountMark),
    players.map(onlineMark),
    away && h("span.tag", { title: "A bot stands in" }, "away"),
  );
}

/**
 * Every seat but `you`, clockwise from your left.
 * @param {Summary & {you: number | null}} view
 */
export function otherSeats({ seats, you }) {
  const all = seats.map((seat) => seat.seat);
  return you === null ? all : [...all.slice(you + 1), ...all.slice(0, you)];
}
