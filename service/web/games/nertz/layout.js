/**
 * One seat's piles.
 * @import { Face } from "../../cards/faces.js"
 * @import { Child } from "../../ui/dom.js"
 * @import { Rivals } from "./fit.js"
 * @import { Hands } from "./hands.js"
 * @import { Grip, Layout, NertzView } from "./types.js"
 */

import { back, card, fan, pile } from "../../cards/card.js";
import { h } from "../../ui/dom.js";
import { colourOf, nameOf, nameplate } from "../../ui/seats.js";
import { counted } from "../../ui/words.js";
import { gripsOn, isUnknown } from "./choosing.js";

/** On a narrower card the printed face is hard to read. */
const PRINTED_FROM_PX = 40;
/** A narrower card's caption has no room for its key. */
const KEYS_FROM_PX = 56;

/**
 * @param {NertzView} view
 * @param {number} seat
 * @param {{card: number, depth: number, width: number, stack: number}} size
 * @param {Hands | null} hands  Given if the player can touch the cards.
 * @param {Child} controls
 */
export function ownLayout(view, seat, size, hands, controls) {
  const layout = view.board.layouts[seat];
  const spots = spotsOf(layout, size.card >= PRINTED_FROM_PX, hands).map((spot) => {
    const key = hands && (!spot.caption || size.card >= KEYS_FROM_PX) && h("kbd", {}, spot.key);
    return spotOf(spot, h("span.caption", {}, spot.caption, key));
  });
  const vars = { card: `${size.card}px`, depth: `${size.depth}px`, width: `${size.width}px` };
  return seatOf(view, seat, { classes: ["own", `stack-${size.stack}`], vars }, [
    h("header", {}, heading(view, seat), controls),
    h("div.spots", {}, spots),
  ]);
}

/**
 * Where there is little room, what matters is how near a rival is to calling, and the next cards.
 * @param {NertzView} view
 * @param {number} seat
 * @param {Rivals} size
 * @param {boolean} inReach  A card can be dropped here, to be refused.
 */
export function rivalLayout(view, seat, { detail, card: width }, inReach) {
  const layout = view.board.layouts[seat];
  const props = { "data-drop": inReach && "rival" };
  if (detail === "chip") {
    const marks = { role: "group", "aria-label": nertzLabel(layout), "data-place": "nertz" };
    const left = h("span.left", marks, layout.nertz_count);
    return seatOf(view, seat, { props }, h("header", {}, left, heading(view, seat)));
  }
  const spots = spotsOf(layout, width >= 60, null)
    .filter(({ place }) => detail === "full" || place === "nertz" || place === "waste")
    .map((spot) => spotOf(spot, null));
  return seatOf(view, seat, { props }, [
    h("header", {}, heading(view, seat)),
    h("div.spots", {}, spots),
  ]);
}

/**
 * @param {NertzView} view
 * @param {number} seat
 * @param {{classes?: string[], vars?: object, props?: object}} look
 * @param {Child} content
 */
function seatOf(view, seat, { classes = [], vars, props }, content) {
  const layout = view.board.layouts[seat];
  return h(
    "section.layout",
    {
      ...props,
      key: seat,
      class: [...classes, !layout.nertz_count && "emptied"],
      "data-seat": seat,
      "aria-label": nameOf(view, seat),
      vars: { ...vars, seat: colourOf(seat) },
    },
    content,
    hiddenCards(layout),
  );
}

/**
 * @param {NertzView} view
 * @param {number} seat
 */
function heading(view, seat) {
  const { stuck, played } = view.board.layouts[seat];
  return [
    nameplate(view, seat),
    stuck && h("span.tag.lit", {}, "stuck"),
    h("span.played", { title: "Cards on the foundations" }, `+${played}`),
  ];
}

/** @param {Layout} layout */
function nertzLabel(layout) {
  return `Nertz pile, ${counted(layout.nertz_count, "card")}`;
}

/**
 * @param {Layout} layout
 * @param {boolean} printed
 * @param {Hands | null} hands
 */
function spotsOf(layout, printed, hands) {
  /** @param {string} from */
  const cardsOn = (from) =>
    gripsOn(layout, from)
      .map((grip) => playable(grip, printed ? (grip.count > 1 ? "covered" : "full") : "top", hands))
      .reverse();
  /**
   * @param {string} place
   * @param {number | null} count
   * @param {string} label
   */
  const squared = (place, count, label) =>
    pile(isUnknown(layout, place) ? back({ class: "unknown" }) : cardsOn(place), count, {
      "aria-label": label,
      "data-drop": hands && place,
    });
  const nertz = squared("nertz", layout.nertz_count, nertzLabel(layout));
  return [
    { place: "nertz", key: "N", caption: "Nertz", content: nertz },
    ...layout.work.map((_, index) => {
      const place = `work:${index}`;
      const content = workPile(index, cardsOn(place), hands);
      return { place, key: String(index + 1), caption: "", content };
    }),
    { place: "waste", key: "W", caption: "Waste", content: squared("waste", null, "Waste") },
    { place: "stock", key: "F", caption: "Stock", content: stock(layout, hands) },
  ];
}

/**
 * @param {{place: string, content: Child}} spot
 * @param {Child} caption
 */
function spotOf({ place, content }, caption) {
  return h(`div.spot.${place.split(":")[0]}-spot`, { "data-place": place }, content, caption);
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
    class: [held && "chosen", hands.awaits(grip) && "chosen"],
    "data-drag": from,
    "data-card": grip.card,
    onclick: (/** @type {MouseEvent} */ event) =>
      event.shiftKey ? hands.hold(grip) : hands.once(from, () => hands.tap(grip)),
  });
}

/**
 * @param {number} index
 * @param {Child[]} cards
 * @param {Hands | null} hands
 */
function workPile(index, cards, hands) {
  const place = `work:${index}`;
  const put = () => hands?.once(place, () => hands.put(place));
  const space = hands?.held && { onclick: put, "aria-label": "Empty work pile" };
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
  const onclick = hands && (() => hands.say("flip"));
  return pile(top, count, { "aria-label": label, "data-drop": hands && "stock", onclick });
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
