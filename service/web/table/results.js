/**
 * The end of a round or of the game. It folds away, to show the cards as they lie.
 * @import { Live } from "./live.js"
 * @import { Setting } from "./setting.js"
 */

import { post } from "../api/http.js";
import { me } from "../api/player.js";
import { rooted } from "../api/root.js";
import { primary } from "../ui/controls.js";
import { countdown } from "../ui/countdown.js";
import { h } from "../ui/dom.js";
import { namesOf } from "../ui/seats.js";
import { scoreSheet } from "./scores.js";
import { endingOf, verdict } from "./words.js";

/**
 * @param {Setting} setting
 * @param {Live} live
 */
export function resultsOf(setting, live) {
  const { view } = live;
  if (view.status === "playing") return null;
  /** @type {Record<string, string>} */
  const titles = { break: `Round ${view.round} is over`, abandoned: "The game was abandoned" };
  const goal = `The ${setting.rules.lowest_wins ? "lowest" : "highest"} total wins.`;
  return h(
    "details.panel.results",
    { key: view.round, open: true },
    h("summary", {}, h("h2", {}, titles[view.status] ?? verdict(view))),
    h(
      "div.stack",
      {},
      h("p.hint", {}, `${endingOf(setting, view.round_result)} ${goal}`),
      scoreSheet(view),
      h("div.actions", {}, view.status === "break" ? nextRound(live) : afterwards(live)),
    ),
  );
}

/** @param {Live} live */
function nextRound(live) {
  const { view } = live;
  const ready = view.legal_moves.find((move) => move.type === "ready");
  const awaited = !ready && view.waiting_for.length > 0;
  const text = awaited ? `Waiting for ${namesOf(view, view.waiting_for)}` : "Next round";
  return [
    h("p.hint", {}, text, countdown(view.deadline, "break")),
    ready && primary("Ready", () => live.play(ready)),
  ];
}

/** @param {Live} live */
function afterwards({ view, path, key }) {
  const played = !key && (view.you !== null || view.host === me()?.id);
  async function rematch() {
    location.assign(rooted(`/games/${(await post(`${path}/rematch`)).id}`));
  }
  return [
    h("a.button", { href: rooted(`/games/${view.id}/replay`) }, "Watch the replay"),
    played && primary(view.rematch ? "Join the rematch" : "Rematch", rematch),
    !played &&
      view.rematch &&
      h("a.button", { href: rooted(`/games/${view.rematch}`) }, "To the rematch"),
  ];
}
