/**
 * The figures on the court cards and the joker. Each is the upper half of a card of 100 by 140,
 * drawn from back to front, and is repeated upside down.
 */

import { h } from "../ui/dom.js";

/** @typedef {[paint: string, outline: string][]} Figure */

/** @type {Figure} */
const FACE = [
  ["skin", "M46 42h8v9l-4 4-4-4Z"],
  ["skin", "M42 28h16v9c0 6-4 10-8 10s-8-4-8-10Z"],
  ["line", "M44 33q2-1.5 4.2-.3M56 33q-2-1.5-4.2-.3M50.3 34.5l-1.3 5h2"],
  ["ink", "M44.6 35.2q1.6-1.3 3.2 0-1.6 1.1-3.2 0ZM52.2 35.2q1.6-1.3 3.2 0-1.6 1.1-3.2 0Z"],
];

/** @type {Record<string, Figure>} */
const FIGURES = {
  K: [
    ["steel", "M69 52V21l2-5 2 5v31Z"],
    ["robe", "M25 70V60c3-7 10-10 17-11h16c7 1 14 4 17 11v10Z"],
    ["trim", "M42 52h16l-2 18H44Z"],
    ["white", "M35 51l7-3 4 22h-8ZM65 51l-7-3-4 22h8Z"],
    ["ink", "M39 54l1 3h-2ZM41 62l1 3h-2ZM61 54l1 3h-2ZM59 62l1 3h-2Z"],
    ["gold", "M50 59l3 4-3 4-3-4ZM29 56l2.5-2 3 16h-3ZM66 50h10v2.5H66ZM70 52.5h2V62h-2Z"],
    ["skin", "M68 54.5h5.5v5H68Z"],
    ["steel", "M41 28c-3 6-2 11-4 15 1 4 6 4 8 1h10c2 3 7 3 8-1-2-4-1-9-4-15Z"],
    ...FACE,
    ["white", "M42 38c2 4 4 3 8 2.5 4 .5 6 1.5 8-2.5 1 8-3 14-8 18-5-4-9-10-8-18Z"],
    ["line", "M44.5 43.5q3.5 0 5.5-2 2 2 5.5 2M48.5 44.5h3M47 47l1 4M53 47l-1 4M50 47v6"],
    ["robe", "M42 25c0-10 16-10 16 0Z"],
    ["gold", "M41 27l-3-11 7 6 5-9 5 9 7-6-3 11Z"],
    ["gold", "M40.5 26h19v3.5h-19Z"],
    ["robe", "M50 20l1.6 2.5L50 25l-1.6-2.5Z"],
  ],
  Q: [
    ["trim", "M41 25c-6 8-5 19-9 29h36c-4-10-3-21-9-29Z"],
    ["gold", "M42 26c-5 7-1 13-5 19 0 6 6 6 9 3h8c3 3 9 3 9-3-4-6 0-12-5-19Z"],
    ["robe", "M25 70v-7c3-7 10-11 17-12h16c7 1 14 5 17 12v7Z"],
    ["white", "M37 52l5-2h16l5 2c-2 14-24 14-26 0Z"],
    ["skin", "M42 51l4-2h8l4 2c-2 9-14 9-16 0Z"],
    ["trim", "M43 61q7 3 14 0l-3 9h-8Z"],
    ["gold", "M33 55l2.5-1.5L42 70h-3ZM67 55l-2.5-1.5L58 70h3ZM50 63.5l2 2.7-2 2.8-2-2.8Z"],
    ...FACE,
    ["gold", "M41.5 36c-1-6 0-9 2-9h13c2 0 3 3 2 9-1-4-6-4-8.5-7.5-2.5 3.5-7.5 3.5-8.5 7.5Z"],
    ["lips", "M47.5 42.3q1.3-1.2 2.5-.5 1.2-.7 2.5.5-2.5 2.4-5 0Z"],
    ["gold", "M42 27l-2.5-8 5 3.5 1.5-5 2 3 2-6 2 6 2-3 1.5 5 5-3.5-2.5 8q-8-2-16 0Z"],
    ["line", "M71 43q1 9-1 19"],
    ["lips", "M71 34c3-2 5 1 3 3 3 1 1 5-1 4 0 3-4 3-4 0-3 1-4-3-1-4-2-2 0-5 3-3Z"],
    ["gold", "M71 36.5l1.5 1.5-1.5 1.5-1.5-1.5Z"],
    ["skin", "M68 58h5v4.5h-5Z"],
  ],
  J: [
    ["gold", "M70 28h2v42h-2Z"],
    ["steel", "M71 14l3 9-3 7-3-7Z"],
    ["trim", "M25 70v-9c3-7 10-10 17-11h16c7 1 14 4 17 11v9Z"],
    ["robe", "M38 51h24l-2 19H40Z"],
    ["gold", "M35 52l5-2 22 20h-8ZM28 57l2-2 3 15h-3ZM72 57l-2-2-3 15h3Z"],
    ["gold", "M41 27c-3 6-1 10-3 14 0 4 5 5 7 2h10c2 3 7 2 7-2-2-4 0-8-3-14Z"],
    ...FACE,
    ["white", "M45 47l5 5 5-5 5 3-5 6-5-4-5 4-5-6Z"],
    ["line", "M47.5 42.5q2.5 1 5 0"],
    ["white", "M52 22c1-7 7-10 14-8-2 5-6 9-12 10Z"],
    ["robe", "M41 28c-6-4-2-9 7-9s18 3 11 9Z"],
    ["gold", "M40.5 26.5h19V30h-19Z"],
  ],
  JK: [
    ["trim", "M25 70v-9c3-7 10-10 17-11h8v20Z"],
    ["robe", "M75 70v-9c-3-7-10-10-17-11h-8v20Z"],
    ...FACE,
    ["gold", "M44 48l6 4 6-4 11 7-9 1 1 8-6-5-3 8-3-8-6 5 1-8-9-1Z"],
    ["line", "M46 41.5q4 4 8 0"],
    ["gold", "M45 28c0-6 1-11 5-15 4 4 5 9 5 15Z"],
    ["robe", "M41 29c-2-5-7-5-10 1-1-14 16-15 19-1Z"],
    ["trim", "M59 29c2-5 7-5 10 1 1-14-16-15-19-1Z"],
    ["gold", "M41 27.5h18v3H41ZM31 30a2 2 0 1 0 .01 0ZM69 30a2 2 0 1 0 .01 0Z"],
  ],
};

const INK = "#23262f";
const CRIMSON = "#b8282e";
const NAVY = "#27477d";

/**
 * @param {string} rank  `J`, `Q`, `K`, or `JK` for the joker.
 * @param {boolean} red
 */
export function court(rank, red) {
  /** @type {Record<string, string>} */
  const paints = {
    ...{ robe: red ? CRIMSON : NAVY, trim: red ? NAVY : CRIMSON, lips: CRIMSON, ink: INK },
    ...{ gold: "#e2b246", skin: "#fbe6cb", steel: "#c5ccd4", white: "#fffdf7", line: "none" },
  };
  const half = FIGURES[rank].map(([paint, d]) =>
    h("path", { d, fill: paints[paint], stroke: paint === "ink" ? "none" : null }),
  );
  return h(
    "g",
    { stroke: INK, "stroke-width": 0.55, "stroke-linejoin": "round", "stroke-linecap": "round" },
    h("rect", { x: 25, y: 10, width: 50, height: 120, rx: 2, fill: "#f7eed6", stroke: "#b99a52" }),
    h("g", {}, half),
    h("g", { transform: "rotate(180 50 70)" }, half),
    h("path", { d: "M25 68.5h50v3H25Z", fill: paints.gold }),
  );
}
