/**
 * The strip above the table: whose move it is, the clock, and the tools.
 * @import { Child } from "../ui/dom.js"
 * @import { Chat } from "./chat.js"
 * @import { Hints } from "./hints.js"
 * @import { Live } from "./live.js"
 * @import { Setting } from "./setting.js"
 */

import { post, remove } from "../api/http.js";
import { me } from "../api/player.js";
import { rooted } from "../api/root.js";
import { icon, tool } from "../ui/controls.js";
import { countdown } from "../ui/countdown.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { isPerson } from "../ui/seats.js";
import { duration } from "../ui/words.js";
import { openMenu } from "./menu.js";
import { openRules } from "./rules.js";
import { scoreSheet } from "./scores.js";
import { askForUndo } from "./undo.js";
import { statusOf } from "./words.js";

/** The results, the vote and the board show these clocks. Any other is the game's own. */
const SHOWN_ELSEWHERE = ["break", "undo", "countdown"];

/**
 * @param {Setting} setting
 * @param {Live} live
 * @param {Chat} chat
 * @param {Hints | null} hints
 * @param {string | false} audience  How many watch.
 */
export function barOf(setting, live, chat, hints, audience) {
  const { view } = live;
  const late = live.key && `Broadcast, ${duration(Number(view.options.broadcast_seconds))} late`;
  const watching = view.board && view.you === null && "Watching";
  // What matters most comes first, where a narrow screen does not cut it off.
  const round = view.round > 0 && `Round ${view.round}`;
  const facts = late ? [late, audience] : [watching, round, audience, setting.rules.title];
  const mayUndo = view.you !== null && view.status === "playing" && view.options.undo !== "off";
  const rules = () => void pausing(live, () => openRules(setting, live.view));
  const scores = () => void pausing(live, () => dialog("Scores", () => scoreSheet(live.view)));
  const tools = [
    hints?.button(),
    mayUndo && tool("undo", "Undo", () => void askForUndo(setting, live)),
    view.board && tool("scores", "Scores", scores),
    tool("rules", "Rules", rules),
    chat.opener(),
    tool("menu", "More", () => openMenu(live, { rules, scores, deleteMessages: chat.deleter })),
  ];
  const title = chat.preview || facts.filter(Boolean).join(" · ");
  return bar(title, statusLine(setting, view), tools, hints?.sentence());
}

/**
 * Whose move it is, and the clock.
 * @param {Setting} setting
 * @param {Live["view"]} view
 */
export function statusLine(setting, view) {
  const kind = view.deadline?.kind ?? "";
  const clock = SHOWN_ELSEWHERE.includes(kind) ? null : countdown(view.deadline, kind);
  return [h("span", { role: "status" }, statusOf(setting, view)), clock];
}

/**
 * Where the others are all bots, they wait while the player reads.
 * @param {Live} live
 * @param {() => Promise<void>} read
 */
async function pausing(live, read) {
  const { view, path } = live;
  const people = view.seats.flatMap((seat) => seat.players).filter(isPerson);
  const alone = people.length === 1 && view.you !== null && view.host === me()?.id;
  const pauses =
    alone && live.connected && ["playing", "break"].includes(view.status) && !view.paused;
  const paused = pauses && post(`${path}/pause`).catch(() => null);
  await read();
  if (await paused) await live.accept(remove(`${path}/pause`));
}

/**
 * @param {Child} title
 * @param {Child} status
 * @param {Child} tools
 * @param {Child} [hint]
 */
export function bar(title, status, tools, hint) {
  return h(
    "header.bar",
    {},
    h("a.button.tool", { href: rooted("/"), "aria-label": "All games" }, icon("back")),
    h("div.headline", {}, h("h1", {}, title), h("p", {}, status)),
    hint,
    h("nav", {}, tools),
  );
}
