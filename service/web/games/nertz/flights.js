/**
 * How a change of the board is shown in motion.
 * @import { Flight } from "../../cards/travel.js"
 * @import { Change } from "./pending.js"
 * @import { Outcome } from "./types.js"
 */

/**
 * @param {Change} change
 * @returns {Flight[]}
 */
export function flightsOf({ made, takenBack }) {
  const returns = takenBack
    .filter(({ type }) => type === "played")
    .map((play) => ({ ...play, from: play.to, to: play.from }));
  return [...made, ...returns].flatMap(flightsOfOne);
}

/**
 * @param {Outcome} outcome
 * @returns {Flight[]}
 */
function flightsOfOne({ type, seat, from, to, cards, top }) {
  /** @param {string} place */
  const at = (place) =>
    `${place.startsWith("foundation") ? "" : `[data-seat="${seat}"]`} [data-place="${place}"]`;
  // A flip of one's own has no card yet, and a back in flight would hide it when it comes.
  if (type === "flipped") return top ? [{ from: at("stock"), to: `${at("waste")} .card` }] : [];
  if (type === "waste_turned") return [{ from: at("waste"), to: `${at("stock")} .card` }];
  if (type !== "played") return [];
  return cards.map((/** @type {string} */ _, /** @type {number} */ index) => {
    /** @param {string} place */
    const card = (place) =>
      `${at(place)} ${place.startsWith("work") ? `[data-count="${cards.length - index}"]` : ".card"}`;
    return { from: card(from), to: card(to) };
  });
}

/**
 * Draws the board, and turns up each card that was unknown before.
 * @param {HTMLElement} root
 * @param {() => void} draw
 */
export function turningUp(root, draw) {
  const piles = [...root.querySelectorAll(".unknown")].map((back) => back.parentElement);
  draw();
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const pile of piles) {
    pile?.querySelector("[data-face]")?.animate({ scale: ["0.3 1", "1 1"] }, 90);
  }
}
