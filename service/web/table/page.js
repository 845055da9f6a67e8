/**
 * `/games/{id}`: the lobby, and then the table.
 * @import { GameEvent } from "../api/types.js"
 */

import { millisecondsUntil } from "../api/clock.js";
import { get, Problem } from "../api/http.js";
import { rooted } from "../api/root.js";
import { namePage } from "../notices/turns.js";
import { keepAwake } from "../ui/awake.js";
import { h, region, render } from "../ui/dom.js";
import { showFailure } from "../ui/failure.js";
import { fromFragment } from "../ui/fragment.js";
import { toast } from "../ui/toast.js";
import { duration } from "../ui/words.js";
import { barOf, statusLine } from "./bar.js";
import { Chat } from "./chat.js";
import { isNewTo, lessonAt, markKnown } from "./guide.js";
import { Hints } from "./hints.js";
import { Live } from "./live.js";
import { lobbyOf } from "./lobby.js";
import { noticesOf } from "./notices.js";
import { followPresence } from "./presence.js";
import { resultsOf } from "./results.js";
import { loadSetting } from "./setting.js";
import { announce } from "./sound.js";
import { isNews } from "./words.js";

/**
 * @param {HTMLElement} root
 * @param {string} id
 */
export async function open(root, id) {
  const [setting, seen] = await loadSetting(id);
  const key = fromFragment("key");
  // A broadcast runs late and has no seat, so it starts from the empty table and not from now.
  const first = key ? await get(`${setting.path}?at=1`, null) : seen;
  const live = new Live(first, key, changed, failed);
  const board = region("board");
  const showBoard = setting.game.createBoard(board, (move, how) => {
    if (!how?.automatic) hints?.moved();
    return live.play(move, how);
  });
  const lesson = lessonAt(setting.game.guide, live);
  const hints = lesson ? null : new Hints(live, setting.game.coach, board);
  const chat = new Chat(live, () => changed(null));
  const audience = followPresence(live, () => changed([]));
  let shown = first;
  let rematch = first.rematch;
  live.onBeside("rematch", (news) => {
    if (news.rematch !== rematch) toast("There is a rematch.");
    rematch = news.rematch;
  });

  /** @param {GameEvent[] | null} events */
  function changed(events) {
    const { view } = live;
    const before = shown;
    shown = view;
    namePage(setting.rules.title, view);
    const content = view.board
      ? h("main.felt", {}, board, resultsOf(setting, live, lesson?.actions()))
      : h("main.felt.scrolls", {}, lobbyOf(setting, live));
    chat.update();
    hints?.update();
    const top = lesson?.bar() ?? barOf(setting, live, chat, hints, audience());
    const talk = chat.isOpen && chat.panel(statusLine(setting, view));
    render(
      root,
      h("div.screen", {}, top, talk, noticesOf(setting, live, Boolean(hints?.isCarried)), content),
    );
    keepAwake(["playing", "break"].includes(view.status) && !view.paused);
    if (!events || !view.board) return;
    if (view.you !== null && isNewTo(setting.rules)) markKnown(setting.rules);
    showBoard(view, events, live.log.events, hints?.move);
    announce(before, view, events);
    const news = events.filter(isNews).map((event) => event.text);
    if (news.length) toast(news.join(" "));
  }

  /** @param {unknown} error */
  function failed(error) {
    if (!(error instanceof Problem && error.code === "bad_ticket")) return showFailure(root, error);
    render(
      root,
      h(
        "main.panel.failure",
        {},
        h("h1", {}, "This broadcast is over"),
        h("p", {}, "Its link was withdrawn, or whoever made it is no longer the host."),
        h("a.button.primary", { href: rooted(`/games/${id}`) }, "Watch without the hands"),
      ),
    );
  }

  if (!key) {
    live.log.advance(first, []);
    changed([]);
    return live.follow();
  }
  const seconds = Number(seen.options.broadcast_seconds);
  const wait = `The broadcast runs ${duration(seconds)} late, and begins shortly.`;
  render(root, h("main.panel.failure", {}, h("h1", {}, "Broadcast"), h("p", {}, wait)));
  // If it has not begun, it is shown from its start, even if the game ends before then.
  const [opened] = (await get(`${setting.path}/events?limit=1`, null)).events;
  live.follow(millisecondsUntil(opened.at) > -1000 * seconds ? 1 : null);
}
