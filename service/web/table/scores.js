/**
 * The score sheet.
 * @import { View } from "../api/types.js"
 */

import { h } from "../ui/dom.js";
import { nameplate } from "../ui/seats.js";

/** @param {View} view */
export function scoreSheet(view) {
  const rounds = view.seats[0]?.scores.map((_, index) => index + 1) ?? [];
  const headings = ["Round", ...rounds, "Total"].map((text) => h("th", { scope: "col" }, text));
  const rows = view.seats.map(({ seat, scores, total }) =>
    h(
      "tr",
      { class: view.winners.includes(seat) && "winner" },
      h("th", { scope: "row" }, nameplate(view, seat)),
      [...scores, total].map((score) => h("td", {}, String(score).replace("-", "−"))),
    ),
  );
  const table = h(
    "table",
    { "aria-label": "Score sheet" },
    h("thead", {}, h("tr", {}, headings)),
    h("tbody", {}, rows),
  );
  return h("div.sheet", {}, table);
}
