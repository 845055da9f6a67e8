/**
 * The less common things to do at a table.
 * @import { Props } from "../ui/dom.js"
 * @import { Live } from "./live.js"
 */

import { post } from "../api/http.js";
import { me } from "../api/player.js";
import { rooted } from "../api/root.js";
import { hasEnded } from "../api/stream.js";
import { button, shareable } from "../ui/controls.js";
import { offerDeviceLink } from "../ui/devices.js";
import { ask, dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { linkTo } from "../ui/fragment.js";
import { openPreferences } from "../ui/preferences.js";
import { duration } from "../ui/words.js";
import { claimHost, closeTable, offerRemoval, replaceInvite, takesClaims } from "./hosting.js";
import { clearSeat, inviteLink, watchLink } from "./seating.js";

/**
 * @param {Live} live
 * @param {{rules: () => unknown, scores: () => unknown, deleteMessages: (() => unknown) | null}} more
 */
export function openMenu(live, { rules, scores, deleteMessages }) {
  const { view, path } = live;
  const player = live.key ? null : me();
  const hosting = view.host === player?.id;
  const running = view.board && !hasEnded(view);
  const mayClaim = !hosting && view.you !== null && !hasEnded(view) && takesClaims(view);
  const page = `/games/${view.id}`;

  async function broadcast() {
    const { ticket } = await post(`${path}/tickets`, { broadcast: true });
    const hands = view.options.broadcast_hands === "own" ? "your own hand" : "every hand";
    const late = duration(Number(view.options.broadcast_seconds));
    const gives = `Anyone with this link can watch with ${hands} face up, ${late} of play late.`;
    dialog("Broadcast", () => shareable("Broadcast link", linkTo(page, { key: ticket }), gives));
  }

  async function leave() {
    const warning = h("p", {}, "A bot takes your seat. With no player left, the game ends.");
    const sure = await ask("Leave the game?", warning, "Leave");
    if (sure && player && view.you !== null) await clearSeat(live, view.you, player.id);
  }

  dialog("This table", (close) => {
    /**
     * @param {string} label
     * @param {() => unknown} act
     * @param {Props} [props]
     */
    const item = (label, act, props) =>
      button(
        label,
        () => {
          close();
          return act();
        },
        props,
      );
    const absent = view.seats.flatMap(({ seat, players }) =>
      players
        .filter(({ id, bot }) => !bot && id !== player?.id)
        .map((each) => item(`Remove ${each.label}`, () => offerRemoval(live, seat, each))),
    );
    return h(
      "div.stack",
      {},
      hosting && running && !view.paused && item("Pause", () => live.accept(post(`${path}/pause`))),
      item("Rules", rules, { class: "spare" }),
      item("Scores", scores, { class: "spare-scores" }),
      item("Cards and sound", openPreferences),
      deleteMessages && item("Delete chat messages", deleteMessages),
      view.board && h("a.button", { href: rooted(`${page}/replay`) }, "Replay so far"),
      view.you !== null && item("Link to be me on another device", offerDeviceLink),
      item("Link to watch", () => dialog("Link to watch", () => watchLink(live))),
      running &&
        view.invite &&
        item("Link to sit down", () => dialog("Link to sit down", () => inviteLink(live))),
      hosting && Boolean(view.options.broadcast_seconds) && item("Broadcast link", broadcast),
      hosting && !hasEnded(view) && item("Replace the invite link", () => replaceInvite(live)),
      hosting && running && absent,
      hosting && view.status === "lobby" && item("Close the table", () => closeTable(live)),
      mayClaim && item("The host has gone", () => claimHost(live)),
      running && view.you !== null && item("Leave the game", leave),
    );
  });
}
