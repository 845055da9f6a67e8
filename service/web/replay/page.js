/**
 * `/games/{id}/replay`: the replay viewer.
 * @import { Frame, Undo } from "../api/types.js"
 * @import { Child } from "../ui/dom.js"
 */

import { get, Problem } from "../api/http.js";
import { rooted } from "../api/root.js";
import { hasEnded } from "../api/stream.js";
import { pointOut } from "../cards/pointing.js";
import { namePage } from "../notices/turns.js";
import { bar } from "../table/bar.js";
import { openRules } from "../table/rules.js";
import { scoreSheet } from "../table/scores.js";
import { loadSetting } from "../table/setting.js";
import { IMPORTED, isRoutine, verdict } from "../table/words.js";
import { button, select, tool } from "../ui/controls.js";
import { h, region, render } from "../ui/dom.js";
import { fromFragment, setFragment } from "../ui/fragment.js";
import { nameOf } from "../ui/seats.js";
import { lineOf } from "../ui/sentences.js";
import { scoreChart } from "./chart.js";
import { fairnessOf } from "./fairness.js";
import { Frames, patiently, readEvents } from "./history.js";
import { listenToKeys } from "./keys.js";
import { centreCurrentMove, moveList } from "./moves.js";
import { Playhead } from "./playhead.js";
import { Remarks } from "./remarks.js";
import { mayAskForReview, Review } from "./review.js";
import { reviewStrip, reviewTab } from "./review-panels.js";
import { isOver, scoredRounds } from "./rounds.js";
import { sharingOf } from "./sharing.js";
import { transportOf } from "./transport.js";
import { tryIt } from "./try-it.js";
import { undoAudit } from "./undos.js";

const EVENTS_AROUND = 60;
/** Safari refuses a page that rewrites its address many times a second. */
const ADDRESS_DELAY_MS = 300;
const SLOW_MS = 700;

/**
 * @param {HTMLElement} root
 * @param {string} id
 */
export async function open(root, id) {
  const [setting, latest] = await loadSetting(id);
  const { path } = setting;
  if (!latest.board) throw new Problem(409, { detail: "Nothing has been played at this table." });
  const [events, audit] = await Promise.all([readEvents(path, latest.seq), get(`${path}/undos`)]);
  /** @type {Undo[]} */
  const undos = audit.undos.filter((/** @type {Undo} */ undo) => undo.id <= events.length);
  const frames = new Frames(path);
  const head = new Playhead(events, show);
  const board = region("board");
  Object.assign(board, { tabIndex: 0, role: "group", ariaLabel: "The table" });
  const showBoard = setting.game.createBoard(board, null);
  let seat =
    latest.seats.map((each) => String(each.seat)).find((n) => n === fromFragment("seat")) ?? "";
  let tab = "Moves";
  /** @type {Record<string, Child>} */
  const fetched = {};
  /** @type {Frame[]} */
  let around = [];
  let shown = { index: -1, seq: 0, seat, view: latest };
  let addressTimer = 0;
  let asked = 0;
  let waiting = false;

  const review = new Review(path, () => {
    if (review.status === "done" && tab === "Moves") tab = "Review";
    draw();
  });
  const remarks = new Remarks(review, head, latest.you, (side) => {
    scrollTo({ top: 0 });
    seat = String(side);
  });
  const drawRings = pointOut(board, setting.game.coach, () => {
    const remark = remarks.at(shown);
    return remark ? { view: shown.view, move: remark.better } : null;
  });

  function moment() {
    const remark = remarks.at(shown);
    return {
      at: String(shown.seq),
      ...(seat && { seat }),
      ...(remark && { remark: String(remark.seq) }),
    };
  }

  /** On a phone the lists are below the table, which has to come back into sight. */
  function visit(/** @type {number} */ seq) {
    scrollTo({ top: 0 });
    return head.seek(seq);
  }

  /** The frames around the playhead, or null if it has been moved again meanwhile. */
  async function load() {
    const [{ seq }, turn] = [head, ++asked];
    const isWanted = () => turn === asked;
    const last = Math.min(seq + EVENTS_AROUND, events.length);
    const slow = setTimeout(() => {
      waiting ||= isWanted();
      draw();
    }, SLOW_MS);
    try {
      const loaded = await patiently(
        () => frames.between(seq - EVENTS_AROUND, last, seat),
        isWanted,
      );
      return isWanted() ? loaded : null;
    } catch (error) {
      head.playing = waiting = false;
      draw();
      throw error;
    } finally {
      clearTimeout(slow);
    }
  }

  async function show() {
    const loaded = await load();
    const { index, seq } = head;
    const view = loaded?.find((frame) => frame.seq === seq)?.view;
    if (!loaded || !view) return;
    waiting = false;
    const before = shown;
    around = loaded;
    // With every card showing, nobody's seat is special.
    shown = {
      index,
      seq,
      seat,
      view: seat || !isOver(latest, view.round) ? view : { ...view, you: null },
    };
    draw();
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => setFragment(moment()), ADDRESS_DELAY_MS);
    if (before.index === index && before.seat === seat) return;
    const steps = loaded.filter((frame) => frame.seq > before.seq && frame.seq <= seq);
    const stepped = before.index === index - 1 && before.seat === seat && head.speed <= 4;
    showBoard(shown.view, stepped ? steps.map((frame) => frame.event) : []);
    centreCurrentMove(root);
    drawRings();
  }

  /** @type {Record<string, () => Child>} */
  const tabs = {
    Review: () => reviewTab(remarks, latest, remarks.at(shown)),
    Moves: () => moveList(setting, around, shown.seq, visit),
    Scores: () => [scoreChart(latest, scoredRounds(events)), scoreSheet(latest)],
    Undos: () => fetched.Undos ?? h("p.hint", {}, "Reading the requests…"),
    Fairness: () => fetched.Fairness ?? h("p.hint", {}, "Checking every event…"),
  };
  /** @type {Record<string, () => Promise<Child>>} */
  const fetchers = {
    Undos: () => undoAudit(path, events, undos, visit),
    Fairness: async () => fairnessOf(await get(`${path}/audit`), latest),
  };

  /** @param {string} name */
  async function openTab(name) {
    tab = name;
    draw();
    centreCurrentMove(root);
    root.querySelector("aside")?.scrollIntoView({ block: "nearest" });
    if (!fetchers[name] || fetched[name]) return;
    const content = await patiently(fetchers[name], () => tab === name);
    fetched[name] ??= content;
    draw();
  }

  function draw() {
    const last = around.findLast(
      ({ seq, event }) => seq <= shown.seq && !isRoutine(setting, event),
    );
    // On a phone the bar has no room for the winning total.
    const said = last?.view.status === "finished" ? verdict(last.view) : last && lineOf(last.event);
    /** @type {[string, string][]} */
    const eyes = latest.seats.map((each) => [
      String(each.seat),
      `As ${nameOf(shown.view, each.seat)}`,
    ]);
    const whose = select("Whose cards", [["", "All cards"], ...eyes], seat, (chosen) => {
      seat = chosen;
      return head.refresh();
    });
    const title = `${latest.imported ? "Imported replay" : "Replay"} · ${setting.rules.title} · Round ${shown.view.round}`;
    const tools = [
      h("a.button.tool", { href: rooted(`/games/${id}`) }, "Table"),
      tool("rules", "Rules", () => openRules(setting, latest)),
    ];
    const current = remarks.at(shown);
    const chosen = current && {
      remark: current,
      better: setting.game.coach.name(shown.view, current.better),
      tryIt: () => tryIt(setting, shown.view, current),
    };
    const strip = reviewStrip(remarks, latest, chosen, () => openTab("Review"));
    const names = Object.keys(tabs).filter((name) => name !== "Review" || review.status === "done");
    const tabButtons = names.map((name) =>
      button(name, () => void openTab(name), { "aria-pressed": name === tab }),
    );
    render(
      root,
      h(
        "div.screen.replay",
        {},
        bar(
          title,
          h(
            "span",
            { role: head.playing && !waiting ? null : "status" },
            waiting ? "Waiting for the server…" : said,
          ),
          tools,
        ),
        h("main.felt", {}, board),
        transportOf(head, undos, whose, { remarks, current, strip }),
        h(
          "aside",
          {},
          latest.imported && h("p.warning", {}, IMPORTED),
          h("div.tabs", {}, tabButtons),
          h("div.tab", { key: tab, tabindex: 0, role: "group", "aria-label": tab }, tabs[tab]()),
          sharingOf(path, latest, shown.view, moment()),
        ),
      ),
    );
  }

  namePage(`Replay of ${setting.rules.title}`);
  listenToKeys(root, head, remarks);
  const [wanted, linked] = [fromFragment("review") !== null, Number(fromFragment("remark"))];
  await head.seek(Number(fromFragment("at")) || 0);
  if (!hasEnded(latest)) return;
  void review.follow().then(() => {
    if (wanted && review.status !== "done" && mayAskForReview(latest)) return review.ask();
    const remark = review.remarks.find(({ seq }) => seq === linked);
    return remark && remarks.choose(remark);
  });
}
