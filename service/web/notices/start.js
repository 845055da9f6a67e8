/**
 * What every page does with the player's notices. One may be late or come twice, so it only says
 * what to ask the server.
 * @import { Notice } from "../api/notices.js"
 */

import { millisecondsUntil } from "../api/clock.js";
import { followNotices } from "../api/notices.js";
import { capitalised } from "../ui/words.js";
import { alertOf, trackLooking } from "./alerts.js";
import { addCall, CALLS, showCalls } from "./calls.js";
import { checkTurns, shownView, waitingGames } from "./turns.js";

/** An older one was missed while no page was open, and the page that opens shows it anyway. */
const FRESH_MS = 90_000;

/** @param {string | undefined} game  The one that this page plays. */
export function startNotices(game) {
  /** @type {Notice[]} */
  let arrived = [];
  trackLooking(game);
  addEventListener("visibilitychange", () => document.hidden || look());
  followNotices((notice) => {
    if (notice.game && CALLS.includes(notice.type)) addCall(notice.type, notice.game);
    if (arrived.push(notice) > 1) return;
    queueMicrotask(() => {
      act(arrived);
      arrived = [];
    });
  });
  look();
}

function look() {
  checkTurns();
  showCalls();
}

/** @param {Notice[]} all */
async function act(all) {
  // A table in sight hears of its own game, and every Rummy turn would cost a request.
  const notices = all.filter(({ game }) => document.hidden || game !== shownView()?.id);
  if (!notices.length) return;
  const calls = notices.filter(({ type }) => type !== "your_turn");
  const [call] = await Promise.all([calls.length ? showCalls() : null, checkTurns()]);
  for (const { type, game, at } of notices) {
    if (!game || millisecondsUntil(at) < -FRESH_MS) continue;
    const waiting = type === "your_turn" && waitingGames().find(({ id }) => id === game);
    if (waiting) alertOf(game, `Your turn in ${capitalised(waiting.game)}`);
    else if (CALLS.includes(type) && call?.game === game) alertOf(game, call.text);
  }
}
