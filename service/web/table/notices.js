/**
 * What holds the game up, and what this player can do about it.
 * @import { Child } from "../ui/dom.js"
 * @import { Live } from "./live.js"
 */

import { remove } from "../api/http.js";
import { me } from "../api/player.js";
import { hasEnded } from "../api/stream.js";
import { primary } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { fromFragment } from "../ui/fragment.js";
import { sitDown } from "./seating.js";
import { undoVote } from "./undo.js";

/** @type {Record<string, string>} */
const PAUSES = {
  host: "The host has paused the game.",
  all_away: "The game paused because everyone was away.",
  idle_round: "The game paused because nobody played in that round.",
};

/** @param {Live} live */
export function noticesOf(live) {
  const { view } = live;
  const running = view.board && !hasEnded(view);
  /** @type {Record<string, Child>} */
  const notices = {
    offline: !live.connected && h("p", {}, "The connection is lost. Reconnecting…"),
    undo: view.undo && undoVote(live, view.undo),
    paused: running && view.paused && pause(live),
    away: view.legal_moves.some((move) => move.type === "resume") && [
      h("p", {}, "A bot is playing for you."),
      primary("I’m back", () => live.play({ type: "resume" })),
    ],
    invited: running && view.you === null && fromFragment("invite") && takeOver(live),
  };
  return h(
    "div.notices",
    { "aria-live": "polite" },
    Object.entries(notices).map(([key, notice]) => notice && h("div.notice", { key }, notice)),
  );
}

/** @param {Live} live */
function pause(live) {
  const { pause_reason: reason, you, host } = live.view;
  const mayGoOn = !live.key && (host === me()?.id || (you !== null && reason !== "host"));
  async function goOn() {
    await live.accept(remove(`${live.path}/pause`));
    const resume = live.view.legal_moves.find((move) => move.type === "resume");
    if (resume) await live.play(resume);
  }
  const text = PAUSES[reason ?? ""] ?? "The game is paused.";
  return [h("p", {}, text), mayGoOn && primary("Go on", goOn)];
}

/** @param {Live} live */
function takeOver(live) {
  if (!live.view.seats.some((seat) => seat.players.some((player) => player.bot))) return null;
  return [h("p", {}, "This game has begun."), primary("Take a bot’s seat", () => sitDown(live))];
}
