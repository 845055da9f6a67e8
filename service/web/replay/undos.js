/**
 * The undo audit: who asked, who agreed, and who saw cards that were hidden again.
 * @import { Undo, View } from "../api/types.js"
 * @import { Playhead } from "./playhead.js"
 */

import { shortNames } from "../cards/names.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { nameOf, nameplate } from "../ui/seats.js";
import { counted } from "../ui/words.js";

/**
 * @param {View} view
 * @param {Undo[]} undos
 * @param {Playhead} head
 */
export function undoAudit(view, undos, head) {
  if (!undos.length) return h("p.hint", {}, "Nobody asked for an undo.");
  const entries = undos.map((undo) => {
    const facts = [
      `Asked in round ${undo.round}, at ${new Date(undo.asked_at).toLocaleTimeString()}`,
      ...undo.votes.map(
        ({ seat, approve, bot }) =>
          `${nameOf(view, seat)} ${approve ? "approved" : "refused"}${bot ? " automatically" : ""}`,
      ),
      undo.reverted.length > 0 && `${counted(undo.reverted.length, "event")} taken back`,
      ...undo.exposed.map(
        ({ seat, count, cards }) =>
          `${nameOf(view, seat)} had seen ${cards ? shortNames(cards) : counted(count, "card")}`,
      ),
    ];
    return h(
      "li.stack",
      {},
      h("p", {}, nameplate(view, undo.seat), " ", h("span.tag", {}, undo.status)),
      undo.reason && h("q", {}, h("bdi", {}, undo.reason)),
      h(
        "ul.hint",
        {},
        facts.map((fact) => fact && h("li", {}, fact)),
      ),
      button("Go to this moment", () => head.seek(undo.id)),
    );
  });
  return h("ol.undos.stack", { "aria-label": "Undo requests" }, entries);
}
