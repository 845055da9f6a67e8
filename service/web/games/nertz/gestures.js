/**
 * Dragging and the keyboard.
 * @import { Hands } from "./hands.js"
 * @import { Grip } from "./types.js"
 */

import { enableDragging } from "../../cards/drag.js";
import { shortcuts } from "../../ui/keys.js";
import { gripsOn } from "./choosing.js";

/** @type {Record<string, string>} */
const PILE_KEYS = { n: "nertz", w: "waste" };
/** @type {Record<string, "flip" | "stuck" | "call_nertz">} */
const MOVE_KEYS = { Space: "flip", f: "flip", s: "stuck", c: "call_nertz" };

/**
 * @param {HTMLElement} root
 * @param {Hands} hands
 * @returns {() => void} Ends the drag that is under way, if any.
 */
export function listen(root, hands) {
  root.addEventListener("pointerdown", (press) => {
    hands.pressedAt = press.timeStamp;
  });
  shortcuts((key, event) => actionFor(hands, key, event));
  return enableDragging(root, {
    lift(card) {
      const grip = gripOf(card);
      hands.hold(grip);
      return [...(card.parentElement?.querySelectorAll(".card") ?? [])].slice(-grip.count);
    },
    drop(card, zone, at) {
      // Another finger or a key may have put these cards down, or picked up others.
      if (hands.held?.card !== card.dataset.card) return;
      return hands.put(placeMeant(hands, zone?.dataset.drop, at), at);
    },
    cancel: () => hands.hold(null),
  });
}

/**
 * The place that the held card is meant for. Foundations can be far smaller than the card, so one
 * that fits is taken if the card covers its middle, or if the card lies on none.
 * @param {Hands} hands
 * @param {string | undefined} zone
 * @param {DOMRect} at  Where the card is.
 */
export function placeMeant({ root, places, held }, zone, at) {
  if (!zone?.startsWith("foundation")) return zone;
  if (held?.card[0] === "A") return "foundation";
  if (places.includes(zone)) return zone;
  const [nearest] = places
    .filter((place) => place.startsWith("foundation:"))
    .map((place) => {
      const box = root.querySelector(`[data-place="${place}"]`)?.getBoundingClientRect() ?? at;
      const x = Math.abs(box.x + box.width / 2 - at.x - at.width / 2);
      const y = Math.abs(box.y + box.height / 2 - at.y - at.height / 2);
      return { place, away: Math.hypot(x, y), covered: x < at.width / 2 && y < at.height / 2 };
    })
    .sort((a, b) => a.away - b.away);
  return nearest && (nearest.covered || zone === "foundation") ? nearest.place : zone;
}

/**
 * @param {Hands} hands
 * @param {string} key
 * @param {KeyboardEvent} event
 */
function actionFor(hands, key, { shiftKey, repeat }) {
  const view = hands.view();
  if (view?.status !== "playing" || view.you === null) return undefined;
  const { held, layout } = hands;
  if (key in MOVE_KEYS) return () => repeat || hands.say(MOVE_KEYS[key]);
  if (held && key === "0") return () => hands.put("foundation");
  if (held && key === "Escape") {
    return () => {
      hands.endDrag();
      hands.hold(null);
    };
  }
  const index = Number(key) - 1;
  const from = layout.work[index] ? `work:${index}` : PILE_KEYS[key];
  if (!from || repeat) return undefined;
  if (!shiftKey) return () => hands.playFrom(from);
  return () => hands.hold(gripsOn(layout, from)[held?.from === from ? held.count : 0] ?? null);
}

/**
 * @param {HTMLElement} element
 * @returns {Grip}
 */
function gripOf({ dataset }) {
  return { from: dataset.drag ?? "", card: dataset.card ?? "", count: Number(dataset.count) };
}
