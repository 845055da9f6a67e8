/**
 * Which move a tap or a key means. It picks from `legal_moves`.
 * @import { Move } from "../../api/types.js"
 * @import { Grip, Layout, NertzView } from "./types.js"
 */

/**
 * Every way to take hold of a pile, from its top card alone to all of it.
 * @param {Layout} layout
 * @param {string} from
 * @returns {Grip[]}
 */
export function gripsOn(layout, from) {
  const top = from === "nertz" ? layout.nertz_top : layout.waste_top;
  const cards = from.startsWith("work") ? workPile(layout, from) : top ? [top] : [];
  return cards.toReversed().map((card, index) => ({ from, card, count: index + 1 }));
}

/**
 * Whether the pile has a top card that the server has not shown yet.
 * @param {Layout} layout
 * @param {string} pile
 */
export function isUnknown(layout, pile) {
  if (pile !== "nertz" && pile !== "waste") return false;
  return layout[`${pile}_count`] > 0 && !layout[`${pile}_top`];
}

/**
 * @param {NertzView} view
 * @param {Layout} layout
 * @param {Grip} grip
 */
export function placesFor(view, layout, grip) {
  const upper = gripsOn(layout, grip.from).find((each) => each.card === grip.card);
  return view.legal_moves
    .filter((move) => move.from === grip.from && move.card === grip.card)
    .filter((move) => (move.count ?? upper?.count) === grip.count)
    .map((move) => /** @type {string} */ (move.to));
}

/**
 * A foundation, else a work pile with cards, else a space.
 * @param {NertzView} view
 * @param {Layout} layout
 * @param {Grip} grip
 */
export function bestPlace(view, layout, grip) {
  const places = placesFor(view, layout, grip);
  // With no index the server takes any foundation that fits, so a lost race may still land.
  if (places.some((to) => to.startsWith("foundation"))) return "foundation";
  return places.find((to) => workPile(layout, to).length) ?? places.at(0);
}

/**
 * What a pile's key plays: its top card to a foundation, or else as much of it as can move.
 * @param {NertzView} view
 * @param {Layout} layout
 * @param {string} from
 */
export function bestGrip(view, layout, from) {
  const grips = gripsOn(layout, from);
  const top = grips.at(0);
  if (!top || bestPlace(view, layout, top) === "foundation") return top;
  return grips.findLast((grip) => bestPlace(view, layout, grip)) ?? top;
}

/**
 * @param {Grip} grip
 * @param {string} to
 * @returns {Move}
 */
export function playOf({ from, card, count }, to) {
  return { type: "play", card, from, to, ...(count > 1 && { count }) };
}

/**
 * Whether the same cards would still be picked up.
 * @param {Layout} layout
 * @param {Grip} grip
 */
export function stillLies(layout, { from, card, count }) {
  return gripsOn(layout, from)[count - 1]?.card === card;
}

/**
 * @param {Layout} layout
 * @param {string} name
 */
export function workPile(layout, name) {
  return layout.work[pileNumber(name)];
}

/** @param {string} name  Such as `work:2` or `foundation:0`. */
export function pileNumber(name) {
  return Number(name.split(":")[1]);
}
