/**
 * Chat messages as lines on the page.
 * @import { View } from "../api/types.js"
 * @import { ChatMessage, Conversation } from "./conversation.js"
 */

import { me } from "../api/player.js";
import { tool } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { h, region, render } from "../ui/dom.js";
import { colourOf, labelOf } from "../ui/seats.js";

/**
 * @param {View} view
 * @param {ChatMessage[]} messages
 * @param {(id: string) => unknown} erase
 */
export function linesOf(view, messages, erase) {
  if (!messages.length) return h("p.hint", {}, "No messages. Spectators cannot read them.");
  return messages.map((message) => {
    const { id, at, player, text } = message;
    const own = view.seats.find(({ players }) => players.some((each) => each.id === player));
    const name = h("bdi.author", {}, authorOf(view, message));
    return h(
      "div.chat-line",
      { key: id, vars: { seat: own && colourOf(own.seat) } },
      h("p", { title: new Date(at).toLocaleString() }, name, ": ", h("bdi", {}, text)),
      mayDelete(view, message) && tool("bin", `Delete “${text}”`, () => erase(id)),
    );
  });
}

/**
 * Labels tell seated players apart. Anyone else is marked, so as not to pass for one of them.
 * @param {View} view
 * @param {ChatMessage} message
 */
export function authorOf(view, { player, name }) {
  return labelOf(view, player, `${name} (${player === view.host ? "host" : "left"})`);
}

/**
 * @param {Conversation} talk
 * @returns {(() => unknown) | null} What opens a list of the messages that you may delete, if any.
 */
export function deleterOf(talk) {
  const deletable = () => talk.messages.filter((each) => mayDelete(talk.live.view, each));
  if (!deletable().length) return null;
  return () => {
    const place = region("chat-log");
    /** @type {(id: string) => Promise<void>} */
    const erase = (id) => talk.delete(id).then(draw);
    const draw = () => render(place, linesOf(talk.live.view, deletable().reverse(), erase));
    draw();
    return dialog("Delete messages", () => place);
  };
}

/**
 * @param {View} view
 * @param {ChatMessage} message
 */
function mayDelete({ host }, { player }) {
  return [player, host].includes(me()?.id ?? "");
}
