/** Standings as a table and as a chart. */

import { me } from "../api/player.js";
import { profileLink } from "../profile/link.js";
import { h } from "../ui/dom.js";
import { counted, signed } from "../ui/words.js";

/**
 * @typedef {object} Standing
 * @property {string} player
 * @property {string} name
 * @property {number} played
 * @property {number} won
 * @property {number} left
 * @property {number} mean_score
 */

const MOST_BARS = 12;

/**
 * @param {Standing[]} standings
 * @param {string} title
 */
export function standingsTable(standings, title) {
  const headings = ["Player", "Won", "Played", "Left", "Mean score"];
  const rows = standings.map((each) => {
    const place = standings.findIndex((other) => areLevel(each, other)) + 1;
    return h(
      "tr",
      { key: each.player, class: each.player === me()?.id && "standings-own" },
      h(
        "th",
        { scope: "row" },
        h("div", {}, h("span", {}, place), " ", profileLink(each.player, each.name)),
      ),
      [each.won, each.played, each.left].map((count) => h("td", {}, count)),
      h("td", {}, signed(Math.round(each.mean_score * 10) / 10)),
    );
  });
  const head = headings.map((text) => h("th", { scope: "col" }, text));
  return h(
    "table.standings-table",
    { "aria-label": `${title} standings` },
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, rows),
  );
}

/**
 * A bar for each of the best: as long as their games, and filled as far as their wins.
 * @param {Standing[]} standings
 */
export function standingsChart(standings) {
  const best = standings.slice(0, MOST_BARS);
  const most = Math.max(...best.map((each) => each.played));
  const words = best.map(
    (each) => `${each.name} won ${each.won} of ${counted(each.played, "game")}`,
  );
  const bars = best.map(({ name, won, played }) => [
    h("bdi", {}, name),
    h("span.standings-bar", { vars: { played: played / most, won: won / played } }),
    h("span", {}, `${won} of ${played}`),
  ]);
  const whose = best.length < standings.length ? `, for the best ${best.length}` : "";
  return h(
    "figure.standings-chart",
    {},
    h("figcaption.hint", {}, `Games won, of those played${whose}`),
    h("div", { role: "img", "aria-label": `Chart: ${words.join("; ")}` }, bars),
  );
}

/**
 * @param {Standing} one
 * @param {Standing} other
 */
function areLevel(one, other) {
  const sameShare = one.won / one.played === other.won / other.played;
  return one.won === other.won && sameShare && one.mean_score === other.mean_score;
}
