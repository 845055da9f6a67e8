/**
 * The strip above the table: whose move it is, the clock, and the tools.
 * @import { Child } from "../ui/dom.js"
 * @import { Live } from "./live.js"
 * @import { Setting } from "./setting.js"
 */

import { rooted } from "../api/root.js";
import { icon, tool } from "../ui/controls.js";
import { countdown } from "../ui/countdown.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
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
 */
export function barOf(setting, live) {
  const { view } = live;
  const role = live.key ? `Broadcast, ${view.options.broadcast_seconds} s late` : "Watching";
  const facts = [view.round > 0 && `Round ${view.round}`, view.board && view.you === null && role];
  const mayUndo = view.you !== null && view.status === "playing" && view.options.undo !== "off";
  const kind = view.deadline?.kind ?? "";
  const clock = SHOWN_ELSEWHERE.includes(kind) ? null : countdown(view.deadline, kind);
  return bar(
    [setting.rules.title, ...facts].filter(Boolean).join(" · "),
    [h("span", { role: "status" }, statusOf(setting, view)), clock],
    [
      mayUndo && tool("undo", "Undo", () => void askForUndo(live)),
      view.board && tool("scores", "Scores", () => dialog("Scores", () => scoreSheet(live.view))),
      tool("rules", "Rules", () => openRules(setting, live.view)),
      tool("menu", "More", () => openMenu(live)),
    ],
  );
}

/**
 * @param {string} title
 * @param {Child} status
 * @param {Child} tools
 */
export function bar(title, status, tools) {
  return h(
    "header.bar",
    {},
    h("a.button.tool", { href: rooted("/"), "aria-label": "All games" }, icon("back")),
    h("div.headline", {}, h("h1", {}, title), h("p", {}, status)),
    h("nav", {}, tools),
  );
}
