/**
 * Asking for an undo, and voting on one.
 * @import { Undo } from "../api/types.js"
 * @import { Live } from "./live.js"
 */

import { get, post } from "../api/http.js";
import { me } from "../api/player.js";
import { button, primary } from "../ui/controls.js";
import { countdown } from "../ui/countdown.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { nameOf, namesOf } from "../ui/seats.js";

/** @param {Live} live */
export async function askForUndo(live) {
  const input = h("input", { name: "reason", maxlength: 200, autofocus: true });
  const byHost = live.view.options.undo === "host";
  const own = byHost && live.view.host === me()?.id;
  const decides = own ? "" : byHost ? " The host decides." : " The others must agree.";
  const fields = [
    h("p", {}, `The game goes back to just before your last move.${decides}`),
    h("label.stack", {}, "Reason, if you like", input),
  ];
  const answer = await ask("Take back your move?", fields, own ? "Undo" : "Ask for an undo");
  if (!answer) return;
  await post(`${live.path}/undos`, { reason: String(answer.get("reason")).trim() || null });
  await live.accept(get(live.path));
}

/**
 * @param {Live} live
 * @param {Undo} undo
 */
export function undoVote(live, undo) {
  const { view } = live;
  const byHost = view.options.undo === "host";
  const votes = byHost
    ? !live.key && view.host === me()?.id
    : view.you !== null && view.waiting_for.includes(view.you);
  /** @param {boolean} approve */
  const vote = (approve) => async () => {
    await post(`${live.path}/undos/${undo.id}/votes`, { approve });
    await live.accept(get(live.path));
  };
  return [
    h(
      "p",
      {},
      `${nameOf(view, undo.seat)} asks for an undo`,
      undo.reason ? [": ", h("q", {}, h("bdi", {}, undo.reason))] : ".",
      !votes && ` Waiting for ${byHost ? "the host" : namesOf(view, view.waiting_for)}.`,
      countdown(view.deadline, "undo"),
    ),
    votes && [button("Refuse", vote(false)), primary("Approve", vote(true))],
  ];
}
