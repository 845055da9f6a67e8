/**
 * One seat's piles.
 * @import { Face } from "../../cards/faces.js"
 * @import { Child } from "../../ui/dom.js"
 * @import { Hands } from "./hands.js"
 * @import { Grip, Layout, NertzView } from "./types.js"
 */

import { back, card, fan, pile } from "../../cards/card.js";
import { h } from "../../ui/dom.js";
import { colourOf, nameOf, nameplate } from "../../ui/seats.js";
import { counted } from "../../ui/words.js";
import { gripsOn } from "./choosing.js";

/**
 * @param {NertzView} view
 * @param {number} seat
 * @param {Hands | null} hands  Given for the layout that the player can touch.
 * @param {Child} [controls]
 */
export function layoutOf(view, seat, hands, controls) {
  const layout = view.board.layouts[seat];
  const own = seat === view.you;
  const large = own || (view.you === null && view.seats.length <= 2);
  /** @param {string} from */
  const cardsOn = (from) =>
    gripsOn(layout, from)
      .map((grip) => playable(grip, large ? (grip.count > 1 ? "covered" : "full") : "top", hands))
      .reverse();
  /**
   * @param {string} place
   * @param {string} key
   * @param {string} caption
   * @param {Child} content
   */
  const spot = (place, key, caption, content) =>
    h(
      `div.spot.${place.split(":")[0]}-spot`,
      { "data-place": place },
      content,
      own && h("span.caption", {}, caption, hands && h("kbd", {}, key)),
    );
  const nertzLabel = `Nertz pile, ${counted(layout.nertz_count, "card")}`;
  const nertz = pile(cardsOn("nertz"), layout.nertz_count, { "aria-label": nertzLabel });
  const waste = pile(cardsOn("waste"), null, { "aria-label": "Waste" });
  const work = layout.work.map((_, index) => {
    const place = `work:${index}`;
    return spot(place, String(index + 1), "", workPile(index, cardsOn(place), hands));
  });
  return h(
    "section.layout",
    {
      key: seat,
      class: [own && "own", !layout.nertz_count && "emptied"],
      "data-seat": seat,
      "aria-label": nameOf(view, seat),
      vars: { seat: colourOf(seat) },
    },
    h(
      "header",
      {},
      nameplate(view, seat),
      layout.stuck && h("span.tag", {}, "stuck"),
      h("span.played", { title: "Cards on the foundations" }, `+${layout.played}`),
      controls,
    ),
    h(
      "div.spots",
      {},
      spot("nertz", "N", "Nertz", nertz),
      work,
      spot("waste", "W", "Waste", waste),
      spot("stock", "F", "Stock", stock(layout, hands)),
    ),
    hiddenCards(layout),
  );
}

/**
 * @param {Grip} grip
 * @param {Face} face
 * @param {Hands | null} hands
 */
function playable(grip, face, hands) {
  const { from, count } = grip;
  const marks = { key: grip.card, "data-count": count };
  if (!hands) return card(grip.card, face, marks);
  const held = hands.held?.from === from && hands.held.count >= count;
  return card(grip.card, face, {
    ...marks,
    class: [held && "chosen", hands.sent.get(from)?.card === grip.card && "chosen"],
    "data-drag": from,
    "data-card": grip.card,
    onclick: (/** @type {MouseEvent} */ event) => hands.tap(grip, event.shiftKey),
  });
}

/**
 * @param {number} index
 * @param {Child[]} cards
 * @param {Hands | null} hands
 */
function workPile(index, cards, hands) {
  const place = `work:${index}`;
  const space = hands?.held && { onclick: () => hands.put(place), "aria-label": "Empty work pile" };
  return h(
    "div.column",
    {
      role: "group",
      "aria-label": `Work pile ${index + 1}`,
      class: hands?.places.includes(place) && "inviting",
      "data-drop": hands && place,
      vars: { steps: Math.max(1, cards.length - 2) },
    },
    cards.length ? cards : pile(null, null, space || {}),
  );
}

/**
 * @param {Layout} layout
 * @param {Hands | null} hands
 */
function stock({ stock_count: count, waste_count: waste }, hands) {
  const label = `${hands ? "Flip the stock" : "Stock"}, ${counted(count, "card")}`;
  const top = count ? back() : waste > 0 && h("span.again", {}, "↻");
  return pile(top, count, { "aria-label": label, onclick: hands && (() => hands.say("flip")) });
}

/** @param {Layout} layout */
function hiddenCards({ nertz, stock, waste }) {
  if (!nertz || !stock || !waste) return null;
  const rows = Object.entries({ Nertz: nertz, Stock: stock, Waste: waste });
  return h(
    "div.hidden-cards",
    {},
    rows.map(([name, cards]) => [h("span", {}, name), fan(cards)]),
  );
}
