/**
 * The less common things to do at a table.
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
import { duration } from "../ui/words.js";
import { claimHost, closeTable, offerRemoval, replaceInvite, takesClaims } from "./hosting.js";
import { clearSeat, inviteLink } from "./seating.js";

/** @param {Live} live */
export function openMenu(live) {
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
    dialog("Broadcast", () => [
      h("p", {}, `This shows ${hands} face up, ${late} of play late.`),
      shareable("Broadcast link", linkTo(page, { key: ticket })),
    ]);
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
     */
    const item = (label, act) =>
      button(label, () => {
        close();
        return act();
      });
    const absent = view.seats.flatMap(({ seat, players }) =>
      players
        .filter(({ id, bot }) => !bot && id !== player?.id)
        .map((each) => item(`Remove ${each.label}`, () => offerRemoval(live, seat, each))),
    );
    const watch = shareable("Link for spectators", linkTo(page, {}));
    return h(
      "div.stack",
      {},
      hosting && running && !view.paused && item("Pause", () => live.accept(post(`${path}/pause`))),
      view.board && h("a.button", { href: rooted(`${page}/replay`) }, "Replay so far"),
      view.you !== null && item("Move my seat to another device", offerDeviceLink),
      item("Link for spectators", () => dialog("Watch this table", () => watch)),
      running && view.invite && item("Invite link", () => dialog("Invite", () => inviteLink(live))),
      hosting && Boolean(view.options.broadcast_seconds) && item("Broadcast link", broadcast),
      hosting && !hasEnded(view) && item("Replace the invite link", () => replaceInvite(live)),
      hosting && running && absent,
      hosting && view.status === "lobby" && item("Close the table", () => closeTable(live)),
      mayClaim && item("The host has gone", () => claimHost(live)),
      running && view.you !== null && item("Leave the game", leave),
    );
  });
}
