/**
 * The undo audit: who asked, who agreed, and who saw cards that were hidden again.
 * @import { GameEvent, Undo, View } from "../api/types.js"
 */

import { get } from "../api/http.js";
import { shortNames } from "../cards/names.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { colourOf, labelOf, nameOf } from "../ui/seats.js";
import { counted } from "../ui/words.js";

const RESEATINGS = ["game_started", "player_seated", "bot_seated", "seat_left"];

/**
 * Seats change hands, so each name comes from a view of its own time.
 * @param {string} path
 * @param {GameEvent[]} events
 * @param {Undo[]} undos
 * @param {(seq: number) => unknown} seek
 */
export async function undoAudit(path, events, undos, seek) {
  if (!undos.length) return h("p.hint", {}, "Nobody asked for an undo.");
  const views = await seatingsAtUndos(path, events);
  const entries = undos.map((undo) => {
    const asked = events[undo.id - 1];
    const votes = events.filter((event) => event.type === "undo_voted" && event.undo === undo.id);
    /** @param {GameEvent} event */
    const who = ({ seq, player, seat }) => labelOf(views[seq], player, nameOf(views[seq], seat));
    const facts = [
      `Asked in round ${undo.round}, at ${new Date(undo.asked_at).toLocaleTimeString()}`,
      ...votes.map(
        (vote) =>
          `${who(vote)} ${vote.approve ? "approved" : "refused"}${vote.bot ? " automatically" : ""}`,
      ),
      undo.reverted.length > 0 && `${counted(undo.reverted.length, "event")} taken back`,
      ...undo.exposed.map(
        ({ seat, count, cards }) =>
          `${nameOf(views[undo.id], seat)} had seen ${cards ? shortNames(cards) : counted(count, "card")}`,
      ),
    ];
    const colour = { vars: { seat: colourOf(undo.seat) } };
    const asker = h("span.nameplate", colour, h("bdi", {}, who(asked)));
    return h(
      "li.stack",
      {},
      h("p", {}, asker, " ", h("span.tag", {}, undo.status)),
      undo.reason && h("q", {}, h("bdi", {}, undo.reason)),
      h(
        "ul.hint",
        {},
        facts.map((fact) => fact && h("li", {}, fact)),
      ),
      button("Go to this moment", () => seek(undo.id)),
    );
  });
  return h("ol.undos.stack", { "aria-label": "Undo requests" }, entries);
}

/**
 * For the `seq` of each request and vote, a view with the seats as they were held then. One view
 * serves until the seats change.
 * @param {string} path
 * @param {GameEvent[]} events
 */
async function seatingsAtUndos(path, events) {
  /** @type {Record<number, View>} */
  const views = {};
  let view = null;
  for (const { type, seq } of events) {
    if (RESEATINGS.includes(type)) view = null;
    if (type !== "undo_requested" && type !== "undo_voted") continue;
    view ??= await get(`${path}?at=${seq}`);
    views[seq] = view;
  }
  return views;
}
