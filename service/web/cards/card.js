/**
 * Cards and piles on the page. Their width is the CSS property `--card`.
 * @import { Card } from "../api/types.js"
 * @import { Child, Props } from "../ui/dom.js"
 * @import { Face } from "./faces.js"
 */

import { h } from "../ui/dom.js";
import { longName } from "./names.js";

/**
 * A card with an `onclick` is a button.
 * @param {Card} code
 * @param {Face} [face]
 * @param {Props} [props]
 */
export function card(code, face = "full", props = {}) {
  const art = h("use", { href: `#${face}-${code}` });
  return h(
    props.onclick ? "button.card" : "span.card",
    {
      role: props.onclick ? null : "img",
      "aria-label": longName(code),
      "data-face": code,
      ...props,
    },
    h("svg", { viewBox: "0 0 100 140", "aria-hidden": true }, art),
  );
}

/**
 * A card face down, in the colour `--seat`.
 * @param {Props} [props]
 */
export function back(props = {}) {
  return h("span.card.back", props);
}

/**
 * The place of a squared-up pile.
 * @param {Child} top
 * @param {number | null} count  Shown on the pile.
 * @param {Props} [props]
 */
export function pile(top, count, props = {}) {
  return h(
    props.onclick ? "button.pile" : "span.pile",
    { role: props.onclick ? null : "group", "data-deep": (count ?? 0) > 1, ...props },
    top,
    count ? h("span.count", { "aria-hidden": true }, count) : null,
  );
}

/**
 * Small cards side by side, overlapping.
 * @param {Card[]} cards
 * @param {Props} [props]
 */
export function fan(cards, props = {}) {
  return h(
    "span.fan",
    props,
    cards.map((code) => card(code, "side")),
  );
}
