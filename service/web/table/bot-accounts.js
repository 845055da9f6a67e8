/**
 * The bot accounts that are online, for a lobby's host to invite.
 * @import { Live } from "./live.js"
 */

import { get, post } from "../api/http.js";
import { button, icon } from "../ui/controls.js";
import { h } from "../ui/dom.js";

const REFRESH_MS = 10_000;

/** @typedef {{id: string, name: string, plays: string[]}} BotAccount */

/** @type {BotAccount[]} */
let online = [];
let watching = false;

/**
 * Reads the list for as long as the lobby lasts, and has the lobby drawn again.
 * @param {Live} live
 */
async function watch(live) {
  if (live.view.status !== "lobby") return;
  const bots = document.hidden ? null : await readAll().catch(() => null);
  setTimeout(() => watch(live), REFRESH_MS);
  if (!bots) return;
  online = bots
    .filter(({ plays }) => plays.includes(live.view.game))
    .sort((a, b) => a.name.localeCompare(b.name));
  live.changed(null);
}

/** @returns {Promise<BotAccount[]>} */
async function readAll(query = "") {
  const { bots, next } = await get(`/v1/bots${query}`);
  return next ? [...bots, ...(await readAll(`?cursor=${next}`))] : bots;
}

/**
 * Anyone can take any name, so namesakes are told apart by their ids.
 * @param {BotAccount} bot
 */
function suffixOf({ id, name }) {
  return online.some((each) => each.name === name && each.id !== id) ? ` #${id.slice(0, 4)}` : "";
}

/**
 * Those that are invited or seated are in the list of seats instead.
 * @param {Live} live
 */
export function botAccountsOf(live) {
  if (!watching) void watch(live);
  watching = true;
  const { seats, invitations } = live.view;
  const here = [
    ...seats.flatMap(({ players }) => players.map(({ id }) => id)),
    ...invitations.map(({ player }) => player),
  ];
  const buttons = online
    .filter(({ id }) => !here.includes(id))
    .map((bot) => {
      const [{ id, name }, suffix] = [bot, suffixOf(bot)];
      return button(
        [icon("bot"), h("bdi", {}, name), suffix && h("small", {}, suffix)],
        () => live.accept(post(`${live.path}/invitations`, { player: id })),
        { key: id, "aria-label": `Invite ${name}${suffix}` },
      );
    });
  const title = "Bot accounts that are online";
  return (
    buttons.length > 0 &&
    h(
      "section.bot-accounts",
      { "aria-label": title },
      h("p.hint", {}, "Or invite a bot that a player runs:"),
      h("div.actions.start", {}, buttons),
    )
  );
}
