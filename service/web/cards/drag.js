/** Dragging cards by mouse, pen or finger. A press that does not move stays a click. */

import { copyOf } from "./travel.js";

const SLACK_PX = 8;

/**
 * @typedef {object} Dragging
 * @property {(card: HTMLElement) => Element[]} lift  The cards that move with the one pressed.
 * @property {(card: HTMLElement, zone: HTMLElement | null, at: DOMRect) => unknown} drop
 *   The cards stay where they were dropped until the promise that this returns has settled.
 */

/**
 * Elements with `data-drag` can be dragged to elements with `data-drop`.
 * @param {HTMLElement} root
 * @param {Dragging} dragging
 */
export function enableDragging(root, dragging) {
  // A card that kept the focus after a click would swallow the space bar.
  root.addEventListener("mousedown", (event) => {
    if (/** @type {Element} */ (event.target).closest(".card, .pile")) event.preventDefault();
  });
  root.addEventListener("pointerdown", (press) => {
    const card = /** @type {Element} */ (press.target).closest("[data-drag]");
    if (card instanceof HTMLElement && press.button === 0) track(root, card, press, dragging);
  });
}

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} card
 * @param {PointerEvent} press
 * @param {Dragging} dragging
 */
function track(root, card, press, { lift, drop }) {
  const gesture = new AbortController();
  /** @type {HTMLElement[]} */
  let copies = [];
  /** @type {Animation[]} */
  let dimmed = [];

  /** @param {PointerEvent} event */
  function move(event) {
    if (event.pointerId !== press.pointerId) return;
    const [x, y] = [event.clientX - press.clientX, event.clientY - press.clientY];
    if (!copies.length) {
      if (Math.hypot(x, y) < SLACK_PX || !card.isConnected) return;
      const lifted = lift(card);
      copies = lifted.map((each) => copyOf(each, each.getBoundingClientRect()));
      dimmed = lifted.map((each) => each.animate({ opacity: 0.25 }, { fill: "forwards" }));
      document.body.append(...copies);
    }
    for (const copy of copies) copy.style.translate = `${x}px ${y}px`;
  }

  /** @param {PointerEvent} event */
  async function release(event) {
    if (event.pointerId !== press.pointerId) return;
    gesture.abort();
    if (!copies.length) return;
    swallowClick();
    try {
      const at = copies[0].getBoundingClientRect();
      if (event.type === "pointerup") await drop(card, zoneAt(root, event, at), at);
    } finally {
      for (const copy of copies) copy.remove();
      for (const each of dimmed) each.cancel();
    }
  }

  addEventListener("pointermove", move, { signal: gesture.signal });
  addEventListener("pointerup", release, { signal: gesture.signal });
  addEventListener("pointercancel", release, { signal: gesture.signal });
}

/**
 * The zone under the pointer, or else under the middle of the card.
 * @param {HTMLElement} root
 * @param {PointerEvent} pointer
 * @param {DOMRect} card
 */
function zoneAt(root, pointer, card) {
  const zones = [
    document.elementFromPoint(pointer.clientX, pointer.clientY),
    document.elementFromPoint(card.x + card.width / 2, card.y + card.height / 2),
  ].map((element) => element?.closest("[data-drop]"));
  return /** @type {HTMLElement | null} */ (zones.find((z) => z && root.contains(z)) ?? null);
}

/** A drag that ends on the card where it began would also count as a click on it. */
function swallowClick() {
  const soon = new AbortController();
  const options = { capture: true, signal: soon.signal };
  addEventListener("click", (event) => event.stopPropagation(), options);
  addEventListener("pointerdown", () => soon.abort(), options);
  setTimeout(() => soon.abort());
}
