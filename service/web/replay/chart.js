/**
 * Each seat's total, round by round.
 * @import { View } from "../api/types.js"
 */

import { h } from "../ui/dom.js";
import { colourOf, nameOf } from "../ui/seats.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [34, 308, 12, 168];

/**
 * @param {View} view
 * @param {number[]} numbers  The round of each score.
 */
export function scoreChart(view, numbers) {
  const lines = view.seats.map(({ scores }) => {
    let total = 0;
    return [0, ...scores].map((score) => {
      total += score;
      return total;
    });
  });
  const rounds = lines[0].length - 1;
  if (!rounds) return h("p.hint", {}, "No round has been scored yet.");
  const ticks = ticksFor(Math.min(...lines.flat()), Math.max(...lines.flat()));
  const [low, high] = [ticks[0], ticks[ticks.length - 1]];
  /** @param {number} round */
  const x = (round) => LEFT + ((RIGHT - LEFT) * round) / rounds;
  /** @param {number} total */
  const y = (total) => BOTTOM - ((BOTTOM - TOP) * (total - low)) / (high - low);
  const grid = ticks.map((tick) => [
    h("path.grid", { d: `M${LEFT} ${y(tick)}H${RIGHT}` }),
    h("text", { x: LEFT - 6, y: y(tick) + 4, "text-anchor": "end" }, tick),
  ]);
  const labels = lines[0].map(
    (_, round) =>
      round > 0 &&
      round % Math.ceil(rounds / 10) === 0 &&
      h("text.round", { x: x(round), y: BOTTOM + 18, "text-anchor": "middle" }, numbers[round - 1]),
  );
  const drawn = lines.map((totals, seat) =>
    h(
      "g",
      { fill: colourOf(seat), stroke: colourOf(seat) },
      h("title", {}, nameOf(view, seat)),
      h("polyline", { points: totals.map((total, round) => `${x(round)},${y(total)}`).join(" ") }),
      totals.map((total, round) => round > 0 && h("circle", { cx: x(round), cy: y(total), r: 2 })),
    ),
  );
  const props = { viewBox: "0 0 320 192", role: "img", "aria-label": "Totals after each round" };
  return h("svg.chart", props, grid, labels, drawn);
}

/**
 * A few round numbers that span a range.
 * @param {number} low
 * @param {number} high
 */
function ticksFor(low, high) {
  const rough = Math.max(1, (high - low) / 4);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  const count = Math.max(1, Math.ceil(high / step) - first) + 1;
  return Array.from({ length: count }, (_, index) => (first + index) * step);
}
