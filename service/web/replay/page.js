/**
 * `/games/{id}/replay`: the replay viewer.
 * @import { Frame, View } from "../api/types.js"
 * @import { Child } from "../ui/dom.js"
 */

import { get, Problem } from "../api/http.js";
import { rooted } from "../api/root.js";
import { hasEnded } from "../api/stream.js";
import { bar } from "../table/bar.js";
import { openRules } from "../table/rules.js";
import { scoreSheet } from "../table/scores.js";
import { loadSetting } from "../table/setting.js";
import { describe } from "../table/words.js";
import { button, select, tool } from "../ui/controls.js";
import { h, region, render } from "../ui/dom.js";
import { fromFragment, setFragment } from "../ui/fragment.js";
import { nameOf } from "../ui/seats.js";
import { scoreChart } from "./chart.js";
import { fairnessOf } from "./fairness.js";
import { Frames, readEvents } from "./history.js";
import { centreCurrentMove, moveList } from "./moves.js";
import { Playhead } from "./playhead.js";
import { sharingOf } from "./sharing.js";
import { listenToKeys, transportOf } from "./transport.js";
import { undoAudit } from "./undos.js";

const EVENTS_AROUND = 60;
/** Safari refuses a page that rewrites its address many times a second. */
const ADDRESS_DELAY_MS = 300;

/**
 * @param {HTMLElement} root
 * @param {string} id
 */
export async function open(root, id) {
  const [setting, latest] = await loadSetting(id);
  const { path } = setting;
  if (!latest.board) throw new Problem(409, { detail: "Nothing has been played at this table." });
  const [events, { undos }] = await Promise.all([
    readEvents(path, latest.seq),
    get(`${path}/undos`),
  ]);
  const frames = new Frames(path);
  const head = new Playhead(events, show);
  const board = region("board");
  const showBoard = setting.game.createBoard(board, null);
  /** @type {[string, string][]} */
  const eyes = latest.seats.map(({ seat }) => [String(seat), `As ${nameOf(latest, seat)}`]);
  let seat = eyes.find(([each]) => each === fromFragment("seat"))?.[0] ?? "";
  let tab = "Moves";
  /** @type {Child} */
  let fairness = null;
  /** @type {Frame[]} */
  let around = [];
  let shown = { index: -1, seq: 0, seat, view: latest };
  let addressTimer = 0;

  /** @param {View} view */
  const isScored = (view) => view.round <= latest.seats[0].scores.length;
  const moment = () => ({ at: String(shown.seq), ...(seat && { seat }) });

  async function show() {
    const [{ index, seq }, wanted] = [head, seat];
    const last = Math.min(seq + EVENTS_AROUND, events.length);
    const loaded = await frames.between(seq - EVENTS_AROUND, last, wanted);
    const view = loaded.find((frame) => frame.seq === seq)?.view;
    if (!view || index !== head.index || wanted !== seat) return;
    const before = shown;
    around = loaded;
    // With every card showing, nobody's seat is special.
    shown = { index, seq, seat, view: seat || !isScored(view) ? view : { ...view, you: null } };
    draw();
    if (before.index === index && before.seat === seat) return;
    const steps = loaded.filter((frame) => frame.seq > before.seq && frame.seq <= seq);
    const stepped = before.index === index - 1 && before.seat === seat && head.speed <= 4;
    showBoard(shown.view, stepped ? steps.map((frame) => frame.event) : []);
    centreCurrentMove(root);
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => setFragment(moment()), ADDRESS_DELAY_MS);
  }

  /** @type {Record<string, () => Child>} */
  const tabs = {
    Moves: () => moveList(setting, around, head),
    Scores: () => [scoreChart(latest), scoreSheet(latest)],
    Undos: () => undoAudit(latest, undos, head),
    Fairness: () => fairness ?? h("p.hint", {}, "Checking every event…"),
  };

  /** @param {string} name */
  async function openTab(name) {
    tab = name;
    draw();
    centreCurrentMove(root);
    if (name !== "Fairness" || fairness) return;
    fairness = await fairnessOf(path, latest);
    draw();
  }

  function draw() {
    const said = around
      .filter((frame) => frame.seq <= shown.seq)
      .map((frame, n, all) => describe(setting, frame.event, frame.view, all[n - 1]?.view))
      .findLast(Boolean);
    const whose = select("Whose cards", [["", "All cards"], ...eyes], seat, (chosen) => {
      seat = chosen;
      return show();
    });
    const secret = !hasEnded(latest) && !isScored(shown.view);
    const title = `Replay · ${setting.rules.title} · Round ${shown.view.round}`;
    const tools = [
      h("a.button.tool", { href: rooted(`/games/${id}`) }, "Table"),
      tool("rules", "Rules", () => openRules(setting, latest)),
    ];
    const tabButtons = Object.keys(tabs).map((name) =>
      button(name, () => openTab(name), { "aria-pressed": name === tab }),
    );
    render(
      root,
      h(
        "div.screen.replay",
        {},
        bar(title, h("span", { role: head.playing ? null : "status" }, said), tools),
        h("main.felt", {}, board),
        transportOf(head, undos, whose),
        h(
          "aside",
          {},
          h("div.tabs", {}, tabButtons),
          secret && h("p.hint", {}, "This round is still running, so its secrets stay hidden."),
          h("div.tab", { key: tab }, tabs[tab]()),
          sharingOf(path, latest, shown.view, moment()),
        ),
      ),
    );
  }

  document.title = `Replay of ${setting.rules.title} · cardtable`;
  await head.seek(Number(fromFragment("at")) || 0);
  listenToKeys(head);
}
