/**
 * The end of a round or of the game. It folds away, to show the cards as they lie.
 * @import { View } from "../api/types.js"
 * @import { Child } from "../ui/dom.js"
 * @import { Live } from "./live.js"
 * @import { Setting } from "./setting.js"
 */

import { recoveryOffer } from "../account/recovery.js";
import { post } from "../api/http.js";
import { me } from "../api/player.js";
import { rooted } from "../api/root.js";
import { fan } from "../cards/card.js";
import { profileLinks } from "../profile/link.js";
import { mayAskForReview } from "../replay/review.js";
import { primary } from "../ui/controls.js";
import { countdown } from "../ui/countdown.js";
import { h } from "../ui/dom.js";
import { nameplate, namesOf } from "../ui/seats.js";
import { signed } from "../ui/words.js";
import { scoreSheet } from "./scores.js";
import { IMPORTED, verdict } from "./words.js";

/**
 * @param {Setting} setting
 * @param {Live} live
 * @param {Child} [actions]  In place of the usual ones.
 */
export function resultsOf(setting, live, actions) {
  const { view } = live;
  if (view.status === "playing") return null;
  /** @type {Record<string, string>} */
  const titles = { break: `Round ${view.round} is over`, abandoned: "The game was abandoned" };
  if (view.closed_by_operator) titles.abandoned = "The server’s operator closed this game";
  const ending =
    view.round_result === "event_cap"
      ? "The round reached its limit of moves."
      : view.round_result && setting.game.ending(view, live.log.events);
  const goal = `The ${setting.rules.lowest_wins ? "lowest" : "highest"} total wins.`;
  return h(
    "details.panel.results",
    { key: view.round, open: true },
    h("summary", {}, h("h2", {}, titles[view.status] ?? verdict(view))),
    h(
      "div.stack",
      {},
      view.imported && h("p.warning", {}, IMPORTED),
      !actions && !live.key && recoveryOffer(view),
      h("p", {}, ending),
      view.round_result && sums(setting, view),
      scoreSheet(view),
      h("p.hint", {}, goal),
      view.status === "finished" && !view.prepared && profileLinks(view),
      h(
        "div.actions",
        {},
        actions ?? (view.status === "break" ? nextRound(live) : afterwards(live)),
      ),
    ),
  );
}

/**
 * How each seat came by its score for the round.
 * @param {Setting} setting
 * @param {View} view
 */
function sums({ game }, view) {
  const rows = view.seats.map(({ seat, scores }) => {
    const { parts, cards = [] } = game.sum(view, seat);
    const working = parts.map(([what, points]) => h("span", {}, `${what}: ${signed(points)}`));
    return h(
      "li",
      { class: view.winners.includes(seat) && "winner" },
      nameplate(view, seat),
      h("strong", {}, signed(scores.at(-1) ?? 0)),
      h("small", {}, cards.length > 0 && fan(cards), working),
    );
  });
  return h("ul.sums", { "aria-label": "This round" }, rows);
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
  const played = !key && !view.imported && (view.you !== null || view.host === me()?.id);
  const replay = rooted(`/games/${view.id}/replay`);
  async function rematch() {
    location.assign(rooted(`/games/${(await post(`${path}/rematch`)).id}`));
  }
  return [
    h("a.button", { href: replay, "aria-label": "Watch the replay" }, "Replay"),
    !key && mayAskForReview(view) && h("a.button", { href: `${replay}#review` }, "Review"),
    played && primary(view.rematch ? "Join the rematch" : "Rematch", rematch),
    !played &&
      view.rematch &&
      h("a.button", { href: rooted(`/games/${view.rematch}`) }, "To the rematch"),
  ];
}
