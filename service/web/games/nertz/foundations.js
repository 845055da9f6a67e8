/**
 * The shared piles in the middle, each edged in the colour of the seat that played on it last.
 * @import { Hands } from "./hands.js"
 * @import { NertzView } from "./types.js"
 */

import { card, pile } from "../../cards/card.js";
import { longName } from "../../cards/names.js";
import { h } from "../../ui/dom.js";
import { colourOf, nameOf } from "../../ui/seats.js";

const SLOTS_AT_A_TIME = 8;

/**
 * @param {NertzView} view
 * @param {Hands | null} hands
 */
export function foundationsOf(view, hands) {
  const { foundations, layouts } = view.board;
  // The cards shrink only as more are needed, and in few steps, so that the eye keeps its place.
  const wanted = Math.ceil((foundations.length + 1) / SLOTS_AT_A_TIME) * SLOTS_AT_A_TIME;
  const slots = Math.min(wanted, 4 * layouts.length);
  const face = slots > 16 ? "top" : "full";
  const piles = Array.from({ length: slots }, (_, index) => {
    const place = { "data-place": `foundation:${index}` };
    const next = index === foundations.length && h("span.opens", {}, "A");
    if (index >= foundations.length) return pile(next, null, { ...place, "aria-hidden": true });
    const { top, count, owner } = foundations[index];
    const props = {
      class: ["owned", count === 13 && "closed"],
      "aria-label": `${longName(top)}, played by ${nameOf(view, owner)}`,
      vars: { seat: colourOf(owner) },
    };
    return pile(card(top, face, props), null, place);
  });
  const wide = Math.ceil(slots / 16);
  const narrow = Math.min(Math.max(Math.ceil(slots / 8), 2), 4);
  return h(
    "section.foundations",
    {
      "aria-label": "Foundations",
      class: hands?.places.some((to) => to.startsWith("foundation")) && "inviting",
      "data-drop": hands && "foundation",
      onclick: hands && (() => hands.put("foundation")),
      vars: {
        "wide-rows": wide,
        "wide-columns": Math.ceil(slots / wide),
        "narrow-rows": narrow,
        "narrow-columns": Math.ceil(slots / narrow),
      },
    },
    h("div.slots", {}, piles),
  );
}
