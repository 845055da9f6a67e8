/**
 * Draws every face once, for the cards on the page to refer to.
 * @import { Card } from "../api/types.js"
 */

import { h, region, render } from "../ui/dom.js";
import { court } from "./courts.js";
import { isRed, JOKER, RANKS, SUITS } from "./names.js";
import { PIPS, RANK_SHAPES, STAR, SUIT_SHAPES } from "./shapes.js";

/**
 * @typedef {keyof typeof FACES} Face  `full` is a printed card, and `covered` adds a suit to its
 *   top edge. The others are for small sizes: `top` reads in a stack, and `side` in a fan.
 */
const FACES = {
  full,
  /** @param {Card} card */
  covered: (card) => [full(card), pip(card, 87, 17, 0.9)],
  /** @param {Card} card */
  top: (card) => [rank(card, 14, 11, 1.3), pip(card, 73, 29, 1.95), pip(card, 50, 95, 3.2)],
  /** @param {Card} card */
  side: (card) => [rank(card, 13, 13, 1.45), pip(card, 28, 92, 2.15)],
};

export function installFaces() {
  const deck = [...SUITS].flatMap((suit) => [...RANKS].map((each) => each + suit));
  const faces = [...deck, JOKER].flatMap((card) =>
    Object.entries(FACES).map(([name, draw]) =>
      h(
        `g.ink-${card === JOKER ? "joker" : card[1]}`,
        { id: `${name}-${card}`, fill: "currentColor" },
        isRed(card) && h("rect.blush", { width: 100, height: 140, rx: 9 }),
        draw(card),
      ),
    ),
  );
  const holder = document.body.appendChild(region("faces"));
  render(holder, h("svg", { "aria-hidden": true }, h("defs", {}, faces)));
}

/** @param {Card} card */
function full(card) {
  const index = [rank(card, 6.5, 8, 0.68), card !== JOKER && pip(card, 13, 41, 0.78)];
  return [middle(card), index, h("g", { transform: "rotate(180 50 70)" }, index)];
}

/** @param {Card} card */
function middle(card) {
  if (card === JOKER) return court(JOKER, true);
  if (card[0] === "A") return pip(card, 50, 70, card[1] === "S" ? 2.7 : 2.1);
  const pips = PIPS[card[0]];
  if (!pips) return court(card[0], isRed(card));
  return pips.map(([column, row]) => pip(card, 50 + column * 15, 70 + row * 41, 1.02, row > 0));
}

/**
 * @param {Card} card
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
function pip(card, x, y, scale, upsideDown = false) {
  const transform = `translate(${x} ${y}) scale(${upsideDown ? -scale : scale})`;
  return h("path", { d: SUIT_SHAPES[card[1]] ?? STAR, transform });
}

/**
 * @param {Card} card
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
function rank(card, x, y, scale) {
  if (card === JOKER) return pip(card, x + 10 * scale, y + 14 * scale, scale * 1.45);
  return h("path", {
    d: RANK_SHAPES[card[0]],
    transform: `translate(${x} ${y}) scale(${scale})`,
    fill: "none",
    stroke: "currentColor",
    "stroke-width": 5,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
  });
}
