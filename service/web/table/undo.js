/**
 * Asking for an undo, and voting on one. Both say which moves would be taken back.
 * @import { Undo } from "../api/types.js"
 * @import { Live } from "./live.js"
 * @import { Setting } from "./setting.js"
 */

import { get, post } from "../api/http.js";
import { me } from "../api/player.js";
import { button, primary } from "../ui/controls.js";
import { countdown } from "../ui/countdown.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { nameOf, namesOf } from "../ui/seats.js";
import { isOnBoard, lineOf } from "../ui/sentences.js";
import { toast } from "../ui/toast.js";
import { isDeal } from "./log.js";

/**
 * @param {Setting} setting
 * @param {Live} live
 */
export async function askForUndo(setting, live) {
  const target = beforeLastMove(live);
  if (target === null && live.log.events.some(isDeal)) {
    return toast("You have no move to take back in this round.");
  }
  const input = h("input", { name: "reason", maxlength: 200 });
  const byHost = live.view.options.undo === "host";
  const own = byHost && live.view.host === me()?.id;
  const decides = own ? "" : byHost ? " The host decides." : " The others must agree.";
  const fields = [
    h("p", {}, `The game goes back to just before your last move.${decides}`),
    target !== null && movesAfter(setting, live, target),
    h("label.stack", {}, "Reason, if you like", input),
  ];
  const answer = await ask("Take back your move?", fields, own ? "Undo" : "Ask for an undo");
  if (!answer) return;
  const reason = String(answer.get("reason")).trim() || null;
  await post(`${live.path}/undos`, { to_seq: target, reason });
  await live.accept(get(live.path));
}

/**
 * The end of the command before this player's last move of their own choosing, if the log has it.
 * @param {Live} live
 */
function beforeLastMove({ log: { events }, automatic }) {
  // The request that dealt the round may be this player's `ready` or start, and is no move.
  const dealing = events.find(isDeal)?.command;
  const last = events.findLast(
    (event) =>
      event.by.kind === "player" &&
      event.by.player === me()?.id &&
      isOnBoard(event) &&
      !automatic.includes(event.command) &&
      event.command !== dealing,
  );
  return events.findLast(({ seq, more }) => last && seq < last.seq && !more)?.seq ?? null;
}

/**
 * @param {Setting} setting
 * @param {Live} live
 * @param {number} seq
 */
function movesAfter({ game }, { log }, seq) {
  const { events, whole } = log.after(seq);
  const lines = events.filter((event) => isOnBoard(event) && !game.isRoutine(event)).map(lineOf);
  return h(
    "ol.undone",
    { "aria-label": "Moves that would be taken back", tabindex: 0 },
    !whole && h("li", {}, "Many earlier moves, and then:"),
    lines.map((line) => h("li", {}, line)),
  );
}

/**
 * @param {Setting} setting
 * @param {Live} live
 * @param {Undo} undo
 */
export function undoVote(setting, live, undo) {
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
  const request = h(
    "p",
    {},
    `${nameOf(view, undo.seat)} asks for an undo`,
    undo.reason ? [": ", h("q", {}, h("bdi", {}, undo.reason))] : ".",
    !votes && ` Waiting for ${byHost ? "the host" : namesOf(view, view.waiting_for)}.`,
    countdown(view.deadline, "undo"),
  );
  return [
    h(
      "div.stack",
      {},
      request,
      h("p.hint", {}, "It takes back:"),
      movesAfter(setting, live, undo.to_seq),
    ),
    votes && [button("Refuse", vote(false)), primary("Approve", vote(true))],
  ];
}
