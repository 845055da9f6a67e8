/**
 * The host's powers over the others, and what the others can do when the host has gone.
 * @import { Occupant, View } from "../api/types.js"
 * @import { Live } from "./live.js"
 */

import { post, remove } from "../api/http.js";
import { me } from "../api/player.js";
import { hasEnded } from "../api/stream.js";
import { button, primary } from "../ui/controls.js";
import { countdown } from "../ui/countdown.js";
import { ask, dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { labelOf } from "../ui/seats.js";
import { duration } from "../ui/words.js";
import { clearSeat, inviteLink } from "./seating.js";

/**
 * @param {Live} live
 * @param {number} seat
 * @param {Occupant} player
 */
export function offerRemoval(live, seat, { id, label }) {
  const patience = duration(live.view.patience_seconds);
  const when = `A bot takes the seat. You can do this once a bot stands in for them, or the table
    has waited ${patience} for them.`;
  dialog(`Remove ${label}?`, (close) => {
    async function keepOut() {
      await live.accept(post(`${live.path}/invite`, { remove: id }));
      close();
      showNewInvite(live);
    }
    return h(
      "div.stack",
      {},
      live.view.board && h("p", {}, when),
      h("p", {}, "They can come back with the invite link, unless you keep them out."),
      h("p.hint", {}, "That replaces the link, so send the new one to anyone still to come."),
      h(
        "div.actions",
        {},
        button("Remove", () => clearSeat(live, seat, id).then(close)),
        !live.view.former_hosts.includes(id) && primary("Remove and keep out", keepOut),
      ),
    );
  });
}

/** @param {Live} live */
export async function replaceInvite(live) {
  const text = "Every earlier link stops giving a seat. Those who are seated stay.";
  if (!(await ask("Replace the invite link?", h("p", {}, text), "Replace"))) return;
  await live.accept(post(`${live.path}/invite`));
  showNewInvite(live);
}

/** @param {Live} live */
function showNewInvite(live) {
  if (live.view.status === "lobby" || hasEnded(live.view)) return;
  dialog("The new invite link", () => inviteLink(live));
}

/** @param {Live} live */
export async function closeTable(live) {
  const text = "It closes for everyone, and cannot be opened again.";
  if (await ask("Close this table?", h("p", {}, text), "Close the table")) {
    await live.accept(remove(live.path));
  }
}

/** @param {View} view  Whether a seated player could ever claim the host's role here. */
export function takesClaims({ status, options }) {
  return !(status === "lobby" && options.open) && !options.broadcast_seconds;
}

/** @param {Live} live */
export async function claimHost(live) {
  const text = `If the table is waiting for the host, they get ${duration(live.view.patience_seconds)}
    to answer. If they do not, you become host. They can take the role back when they return.`;
  if (await ask("Has the host gone?", h("p", {}, text), "Claim the role")) {
    await live.accept(post(`${live.path}/host`));
  }
}

/** @param {Live} live  What is shown while a claim is open, or to a host who lost the role. */
export function claimNotice(live) {
  const { view, path } = live;
  const own = live.key ? null : me()?.id;
  if (own && view.former_hosts.includes(own) && !hasEnded(view)) {
    const host = labelOf(view, view.host, "Another player");
    return [
      h("p", {}, h("bdi", {}, host), " became host while you were away."),
      primary("Be host again", () => live.accept(post(`${path}/host`))),
    ];
  }
  if (!view.host_claim) return null;
  const claimant = h("bdi", {}, labelOf(view, view.host_claim.player, "A player"));
  const hosting = view.host === own;
  const clock = countdown({ kind: "claim", at: view.host_claim.at }, "claim");
  return [
    h(
      "p",
      {},
      claimant,
      ` becomes host unless ${hosting ? "you answer" : "the host answers"}.`,
      clock,
    ),
    hosting && primary("I am here", () => live.accept(remove(`${path}/host`))),
  ];
}

/** @param {View} view  What anyone should know before they sit down. */
export function warningsOf({ host_sees_hands: seesHands, prepared, options }) {
  const late = duration(Number(options.broadcast_seconds));
  return [
    seesHands &&
      `The host can see every hand, yours too, ${late} late, and can let anyone else see them.`,
    prepared && "The first deal is prepared: the host knows its cards.",
  ].map((text) => text && h("p.warning", {}, text));
}
