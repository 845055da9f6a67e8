/**
 * `/games/{id}`: the lobby, and then the table.
 * @import { GameEvent } from "../api/types.js"
 */

import { get } from "../api/http.js";
import { h, region, render } from "../ui/dom.js";
import { showFailure } from "../ui/failure.js";
import { fromFragment } from "../ui/fragment.js";
import { toast } from "../ui/toast.js";
import { barOf } from "./bar.js";
import { Live } from "./live.js";
import { lobbyOf } from "./lobby.js";
import { noticesOf } from "./notices.js";
import { resultsOf } from "./results.js";
import { loadSetting } from "./setting.js";
import { describe, isNews } from "./words.js";

/**
 * @param {HTMLElement} root
 * @param {string} id
 */
export async function open(root, id) {
  const [setting, seen] = await loadSetting(id);
  const key = fromFragment("key");
  // A broadcast runs late and has no seat, so it starts from the empty table and not from now.
  const first = key ? await get(`${setting.path}?at=1`, null) : seen;
  const live = new Live(first, key, changed, (error) => showFailure(root, error));
  const board = region("board");
  const showBoard = setting.game.createBoard(board, (move) => live.play(move));

  let shown = first;

  /** @param {GameEvent[] | null} events */
  function changed(events) {
    const { view } = live;
    const before = shown;
    shown = view;
    const waitsForYou = view.you !== null && view.waiting_for.includes(view.you);
    document.title = `${waitsForYou ? "● " : ""}${setting.rules.title} · cardtable`;
    const content = view.board
      ? h("main.felt", {}, board, resultsOf(setting, live))
      : h("main.felt.scrolls", {}, lobbyOf(setting, live));
    render(root, h("div.screen", {}, barOf(setting, live), noticesOf(live), content));
    if (!events || !view.board) return;
    showBoard(view, events);
    const news = events
      .filter(isNews)
      .flatMap((event) => describe(setting, event, view, before) ?? []);
    if (news.length) toast(`${news.join(". ")}.`);
  }

  if (key) {
    const wait = `The broadcast runs ${seen.options.broadcast_seconds} s late, and begins shortly.`;
    render(root, h("main.panel.failure", {}, wait));
  } else {
    changed([]);
  }
  live.follow();
}
