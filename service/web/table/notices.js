/**
 * What holds the game up, and what this player can do about it.
 * @import { Child } from "../ui/dom.js"
 * @import { Live } from "./live.js"
 * @import { Setting } from "./setting.js"
 */

import { remove } from "../api/http.js";
import { me } from "../api/player.js";
import { hasEnded } from "../api/stream.js";
import { button, primary } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { fromFragment } from "../ui/fragment.js";
import { claimHost, claimNotice, takesClaims, warningsOf } from "./hosting.js";
import { sitDown } from "./seating.js";
import { undoVote } from "./undo.js";

/** @type {Record<string, string>} */
const PAUSES = {
  host: "The host has paused the game.",
  all_away: "The game paused because everyone was away.",
  idle_round: "The game paused because nobody played in that round.",
};

/** @type {Record<string, string>} */
const LATECOMERS = {
  any_time: "",
  between_rounds: "Newcomers can join between rounds.",
  never: "Only those who have played in it can come back.",
};

/**
 * @param {Setting} setting
 * @param {Live} live
 * @param {boolean} trying  The player has come from a review, to try its move.
 */
export function noticesOf(setting, live, trying) {
  const { view } = live;
  const running = view.board && !hasEnded(view);
  /** @type {Record<string, Child>} */
  const notices = {
    offline:
      !live.connected &&
      h("p", {}, "The connection is lost, so you are offline and cannot move. Reconnecting…"),
    undo: view.undo && undoVote(setting, live, view.undo),
    claim: claimNotice(live),
    paused: running && view.paused && pause(live, trying),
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

/**
 * @param {Live} live
 * @param {boolean} trying
 */
function pause(live, trying) {
  const { pause_reason: reason, you, host } = live.view;
  const mayGoOn = !live.key && (host === me()?.id || (you !== null && reason !== "host"));
  async function goOn() {
    await live.accept(remove(`${live.path}/pause`));
    const resume = live.view.legal_moves.find((move) => move.type === "resume");
    if (resume) await live.play(resume);
  }
  const text = PAUSES[reason ?? ""] ?? "The game is paused.";
  const mayClaim = !mayGoOn && you !== null && !live.view.host_claim && takesClaims(live.view);
  return [
    h("p", {}, trying ? "Paused until you are ready." : text),
    mayGoOn && primary("Go on", goOn),
    mayClaim && button("The host has gone", () => claimHost(live)),
  ];
}

/** @param {Live} live */
function takeOver(live) {
  if (!live.view.seats.some((seat) => seat.players.some((player) => player.bot))) return null;
  const text = LATECOMERS[String(live.view.options.latecomers)];
  return [
    h("div", {}, h("p", {}, `This game has begun. ${text}`), warningsOf(live.view)),
    primary("Take a bot’s seat", () => sitDown(live)),
  ];
}
