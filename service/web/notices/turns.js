/**
 * Which games wait for this player, and the tab's title, which says so.
 * @import { Summary, View } from "../api/types.js"
 */

import { get } from "../api/http.js";
import { me } from "../api/player.js";

/** No notice says that a turn has run out, or was played on another device. */
const RECHECK_MS = 20_000;

/** @type {Summary[]} */
let waiting = [];
/** @type {{name: string, view: View | null, yourTurn: boolean}} */
let page = { name: "", view: null, yourTurn: false };
/** @type {Promise<void>} */
let asking = Promise.resolve();
let queued = false;
let recheck = 0;
/** @type {(() => unknown)[]} */
const listeners = [];

/** @param {string} id */
export function waitsForMe(id) {
  return waiting.some((game) => game.id === id);
}

export function waitingGames() {
  return waiting;
}

/** The table that this tab shows live, if any. */
export function shownView() {
  return page.view;
}

/** @param {() => unknown} listener  Called each time that the server has been asked. */
export function onTurns(listener) {
  listeners.push(listener);
}

/**
 * @param {string} name
 * @param {View | null} [view]
 */
export function namePage(name, view = null) {
  const yourTurn = view !== null && view.you !== null && view.waiting_for.includes(view.you);
  page = { name, view, yourTurn };
  showTitle();
}

/** Resolves after an answer to a request that began after the call. Callers share requests. */
export function checkTurns() {
  if (!queued) asking = asking.then(ask);
  queued = true;
  return asking;
}

async function ask() {
  queued = false;
  const none = { games: [] };
  const answer = me() ? await get("/v1/players/me/games?waiting=true").catch(() => null) : none;
  waiting = answer?.games ?? waiting;
  // A hidden table follows its game only now and then.
  if (answer && page.view && document.hidden) page.yourTurn = waitsForMe(page.view.id);
  clearTimeout(recheck);
  if (!answer || elsewhere()) recheck = setTimeout(checkTurns, RECHECK_MS);
  showTitle();
  for (const listener of listeners) listener();
}

function elsewhere() {
  return waiting.filter((game) => game.id !== page.view?.id).length;
}

function showTitle() {
  const others = elsewhere();
  let turn = "";
  if (page.yourTurn || (others === 1 && !page.name)) turn = "● Your turn";
  else if (others === 1) turn = "● Your turn in another game";
  else if (others) turn = `● Your turn in ${others} ${page.name ? "other " : ""}games`;
  const title = [turn, page.name, "cardtable"].filter(Boolean).join(" · ");
  if (document.title !== title) document.title = title;
}
