/**
 * The score sheet.
 * @import { View } from "../api/types.js"
 */

import { h } from "../ui/dom.js";
import { nameplate } from "../ui/seats.js";
import { signed } from "../ui/words.js";

/** @param {View} view */
export function scoreSheet(view) {
  // A prepared table may begin at a later round, so the columns count back from the last scored.
  const scored = view.round_result ? view.round : view.round - 1;
  const rounds = view.seats[0]?.scores.map((_, n, all) => scored - all.length + n + 1) ?? [];
  const headings = ["Round", ...rounds, "Total"].map((text) => h("th", { scope: "col" }, text));
  const rows = view.seats.map(({ seat, scores, total }) =>
    h(
      "tr",
      { class: view.winners.includes(seat) && "winner" },
      h("th", { scope: "row" }, nameplate(view, seat)),
      [...scores, total].map((score) => h("td", {}, signed(score))),
    ),
  );
  const table = h(
    "table",
    { "aria-label": "Score sheet" },
    h("thead", {}, h("tr", {}, headings)),
    h("tbody", {}, rows),
  );
  return h("div.sheet", { tabindex: 0, role: "group", "aria-label": "Scores by round" }, table);
}
