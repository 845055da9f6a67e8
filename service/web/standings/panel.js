/**
 * A club's standings, for any game and any range of dates.
 * @import { GameRules } from "../api/types.js"
 * @import { Standing } from "./figures.js"
 */

import { attempt, get, Problem } from "../api/http.js";
import { me } from "../api/player.js";
import { recall, remember } from "../api/storage.js";
import { button, select } from "../ui/controls.js";
import { h, render } from "../ui/dom.js";
import { standingsChart, standingsTable } from "./figures.js";
import { quickRanges } from "./ranges.js";

const OTHER_DATES = "Other dates";

/** A page has one panel, and makes it anew when a game ends. The reader's choices stay. */
const asked = { game: "", from: "", to: "", tz: Intl.DateTimeFormat().resolvedOptions().timeZone };

/**
 * It has a heading of its own, and fills itself.
 * @param {string} clubId
 * @returns {HTMLElement}
 */
export function standingsPanel(clubId) {
  const root = Object.assign(document.createElement("section"), { className: "standings stack" });
  root.setAttribute("aria-label", "Standings");
  const [ranges, setting] = [quickRanges(), `standings.${clubId}`];
  asked.game = recall(setting) ?? "";
  asked.tz ||= "UTC";
  /** @type {GameRules[]} */
  let games = [];
  /** @type {{standings?: Standing[], rules?: GameRules, trouble?: string, passing?: boolean}} */
  let shown = {};
  let latest = 0;

  const path = (more = {}) =>
    `/v1/clubs/${clubId}/standings?${new URLSearchParams({ ...asked, ...more })}`;

  /**
   * @param {GameRules} rules
   * @returns {Promise<typeof shown>}
   */
  async function read(rules) {
    const { tz } = asked;
    try {
      return { rules, standings: (await get(path({ game: rules.game }))).standings };
    } catch (error) {
      if (!(error instanceof Problem) || error.field !== "tz" || tz === "UTC") throw error;
      asked.tz = "UTC";
      return read(rules);
    }
  }

  /** Until a game is chosen, it is the first that the club has played. */
  async function find() {
    if (!games.length) games = (await get("/v1/rules")).games;
    if (asked.to && asked.from > asked.to) return { trouble: "The last day is before the first." };
    const chosen = games.find((each) => each.game === asked.game);
    const all = await Promise.all((chosen ? [chosen] : games).map(read));
    return all.find((each) => each.standings?.length) ?? all[0];
  }

  /** @param {Partial<typeof asked>} [change] */
  async function load(change) {
    Object.assign(asked, change);
    const turn = ++latest;
    /** @type {typeof shown} */
    const found = await find().catch((error) => {
      if (error instanceof Problem) return { trouble: error.message, passing: !error.field };
      throw error;
    });
    if (turn !== latest) return;
    shown = found;
    asked.game = found.rules?.game ?? asked.game;
    draw();
  }

  /** A link cannot carry the token. */
  async function download() {
    const response = await attempt(path({ format: "csv" }), {}, me()?.token ?? null);
    const name = response.headers.get("Content-Disposition")?.match(/"(.+)"/)?.[1];
    const href = URL.createObjectURL(await response.blob());
    Object.assign(document.createElement("a"), { href, download: name ?? "standings.csv" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  /**
   * @param {string} label
   * @param {"from" | "to"} bound
   */
  function dateField(label, bound) {
    /** @param {{target: HTMLInputElement}} event */
    const onchange = ({ target }) => load({ [bound]: target.value });
    const input = h("input", { type: "date", name: bound, max: "9999-12-31", onchange });
    return h("label.stack.hint", {}, label, input);
  }

  function choices() {
    const range = Object.keys(ranges).find(
      (label) => ranges[label].from === asked.from && ranges[label].to === asked.to,
    );
    const labels = [...Object.keys(ranges), ...(range ? [] : [OTHER_DATES])];
    /** @param {string} game */
    function chooseGame(game) {
      remember(setting, game);
      load({ game });
    }
    return h(
      "div.standings-choices",
      {},
      select(
        "Game",
        games.map((each) => [each.game, each.title]),
        asked.game,
        chooseGame,
      ),
      select(
        "Dates",
        labels.map((each) => [each, each]),
        range ?? OTHER_DATES,
        (label) => load(ranges[label]),
      ),
      dateField("From", "from"),
      dateField("To", "to"),
    );
  }

  function draw() {
    const { standings, rules, trouble, passing } = shown;
    const when = asked.from || asked.to ? "in these dates" : "yet";
    const empty =
      standings?.length === 0 && `No game of ${rules?.title} has been finished here ${when}.`;
    render(
      root,
      h("h2", {}, "Standings"),
      games.length > 0 && choices(),
      h("p", { role: "status", class: trouble ? "warning" : "hint" }, trouble || empty),
      passing && button("Try again", load),
      rules && standings?.length
        ? [
            standingsTable(standings, rules.title),
            standingsChart(standings),
            h(
              "p.hint",
              {},
              `Most wins first. A ${rules.lowest_wins ? "low" : "high"} score is good. `,
              `A game counts on the day it ended, in ${asked.tz.replaceAll("_", " ")} time.`,
            ),
            h("div.actions", {}, button("Download CSV", download)),
          ]
        : null,
    );
    for (const field of root.querySelectorAll("input")) {
      // Setting a value again would restart a date that is half typed.
      const wanted = field.name === "from" ? asked.from : asked.to;
      if (field.value !== wanted) field.value = wanted;
    }
  }

  draw();
  load();
  return root;
}
