/**
 * The shared piles in the middle, each edged in the colour of the seat that played on it last.
 * @import { Hands } from "./hands.js"
 * @import { NertzView } from "./types.js"
 */

import { card, pile } from "../../cards/card.js";
import { longName } from "../../cards/names.js";
import { h } from "../../ui/dom.js";
import { colourOf, nameOf } from "../../ui/seats.js";
import { placeMeant } from "./gestures.js";

const SLOTS_AT_A_TIME = 8;
/** On a narrower card the printed face is hard to read. */
const PRINTED_FROM_PX = 48;

/**
 * The cards shrink only as more are needed, and in few steps, so that the eye keeps its place.
 * @param {NertzView} view
 */
export function slotsFor({ board }) {
  const wanted = Math.ceil((board.foundations.length + 1) / SLOTS_AT_A_TIME) * SLOTS_AT_A_TIME;
  return Math.min(wanted, 4 * board.layouts.length);
}

/**
 * @param {NertzView} view
 * @param {Hands | null} hands
 * @param {{card: number, columns: number}} size
 */
export function foundationsOf(view, hands, size) {
  const { foundations } = view.board;
  const places = hands?.places ?? [];
  const face = size.card < PRINTED_FROM_PX ? "top" : "full";
  const piles = Array.from({ length: slotsFor(view) }, (_, index) => {
    const place = `foundation:${index}`;
    if (index >= foundations.length) {
      const next = index === foundations.length;
      return pile(next && h("span.opens"), null, {
        class: next && places.includes("foundation") && "inviting",
        "data-place": place,
        "data-drop": hands && next && "foundation",
        "aria-hidden": true,
      });
    }
    const { top, count, owner } = foundations[index];
    const props = {
      class: ["owned", count === 13 && "closed"],
      "aria-label": `${longName(top)}, played by ${nameOf(view, owner)}`,
      vars: { seat: colourOf(owner) },
    };
    return pile(card(top, face, props), null, {
      class: places.includes(place) && "inviting",
      "data-place": place,
      "data-drop": hands && place,
    });
  });
  return h(
    "section.foundations",
    {
      "aria-label": "Foundations",
      "data-drop": hands && "foundation",
      onclick: hands?.held && ((/** @type {MouseEvent} */ click) => putDown(hands, click)),
      vars: { card: `${size.card}px`, slots: size.columns },
    },
    piles,
  );
}

/**
 * @param {Hands} hands
 * @param {MouseEvent} click
 */
function putDown(hands, { target, clientX, clientY }) {
  const zone = /** @type {Element} */ (target).closest("[data-drop]")?.getAttribute("data-drop");
  return hands.put(placeMeant(hands, zone ?? undefined, new DOMRect(clientX, clientY)));
}
