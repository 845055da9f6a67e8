/**
 * A bar across the top of any page, for a table that wants this player: a rematch, an invitation,
 * or a claim on their role as host. It stays from page to page until it is answered or over.
 * @import { View } from "../api/types.js"
 */

import { get, isPassing, post } from "../api/http.js";
import { me } from "../api/player.js";
import { randomText } from "../api/random.js";
import { currentPath, rooted } from "../api/root.js";
import { recall, remember } from "../api/storage.js";
import { primary, tool } from "../ui/controls.js";
import { h, region, render } from "../ui/dom.js";
import { capitalised } from "../ui/words.js";
import { shownView } from "./turns.js";

/** @typedef {{type: string, game: string, player: string | undefined}} Call */

export const CALLS = ["rematch", "invited", "host_claimed"];
const MOST_KEPT = 10;
const RECHECK_MS = 20_000;

const bar = region("summons");
bar.ariaLive = "polite";
let recheck = 0;

/**
 * @param {string} type
 * @param {string} game
 */
export function addCall(type, game) {
  remember("calls", [{ type, game, player: me()?.id }, ...without(game)].slice(0, MOST_KEPT));
}

/**
 * Shows the latest that still stands.
 * @returns {Promise<{game: string, text: string} | null>}
 */
export async function showCalls() {
  if (!bar.isConnected) document.body.prepend(bar);
  clearTimeout(recheck);
  for (const call of kept()) {
    /** @type {View | null} */
    const view = await get(`/v1/games/${call.game}`).catch((error) =>
      isPassing(error) ? undefined : null,
    );
    if (view === undefined) break;
    const text = view && wording(call.type, view);
    if (!text) remember("calls", without(call.game));
    if (!text || !kept().some(({ game }) => game === call.game)) continue;
    // The table itself says it, or the one whose rematch it is.
    const here = currentPath() === `/games/${call.game}` || shownView()?.rematch === call.game;
    if (here && !document.hidden) continue;
    render(bar, !here && offer(call, text));
    recheck = setTimeout(showCalls, RECHECK_MS);
    return { game: call.game, text };
  }
  render(bar);
  if (kept().length) recheck = setTimeout(showCalls, RECHECK_MS);
  return null;
}

/**
 * @param {string} type
 * @param {View} view
 * @returns {string | null} null if it is over
 */
function wording(type, view) {
  const game = capitalised(view.game);
  if (type === "host_claimed") {
    return view.host_claim && view.host === me()?.id ? `Are you still hosting ${game}?` : null;
  }
  if (view.status !== "lobby" || view.you !== null) return null;
  const awaited = type === "invited" ? view.invitations : view.held_seats;
  if (!awaited.some(({ player }) => player === me()?.id)) return null;
  const host = view.seats.flatMap((seat) => seat.players).find(({ id }) => id === view.host);
  // The name is isolated, so that one written from right to left leaves the sentence in order.
  const who = host ? `\u2068${host.label}\u2069` : "Somebody";
  return type === "invited" ? `${who} invites you to ${game}` : `${who} wants a ${game} rematch`;
}

/**
 * @param {Call} call
 * @param {string} text
 */
function offer({ type, game }, text) {
  async function go() {
    if (type === "rematch") await post(`/v1/games/${game}/seats`, { entropy: randomText() });
    location.assign(rooted(`/games/${game}`));
  }
  function dismiss() {
    remember("calls", without(game));
    return showCalls();
  }
  return h(
    "section",
    { key: game, "aria-label": "Another table" },
    h("p", {}, text),
    primary(type === "rematch" ? "Join" : "Go there", go),
    tool("close", "Not now", dismiss),
  );
}

/** @returns {Call[]} */
function kept() {
  return (recall("calls") ?? []).filter((/** @type {Call} */ call) => call.player === me()?.id);
}

/** @param {string} game */
function without(game) {
  return kept().filter((call) => call.game !== game);
}
