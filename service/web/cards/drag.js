/** Taps and drags by mouse, pen or finger. A press that slides only a little is a click. */

import { copyOf } from "./travel.js";

const SLACK_PX = 16;
/** With the pointer on no zone, this share of the card or of a zone must lie over the other. */
const LEAST_OVERLAP = 0.3;
/** A browser may send its own click this long after a finger has lifted. */
const CLICK_LAG_MS = 400;

/**
 * @typedef {object} Dragging
 * @property {(card: HTMLElement) => Element[]} lift  The cards that move with the one pressed.
 * @property {(card: HTMLElement, zone: HTMLElement | null, at: DOMRect) => unknown} drop
 *   Hears of every drop, with a null zone for one on nothing, and judges whether the zone takes the
 *   card. The cards stay at `at` until the promise that this returns has settled.
 * @property {(card: HTMLElement) => unknown} [cancel]  A drag has ended with no drop.
 */

/**
 * Elements with `data-drag` can be dragged to elements with `data-drop`. The zone that a drop would
 * go to has `data-over`.
 * @param {HTMLElement} root
 * @param {Dragging} dragging
 * @returns {() => void} Ends the drag that is under way, if any, with no drop.
 */
export function enableDragging(root, dragging) {
  /** @type {Drag | null} */
  let latest = null;
  // A card that kept the focus after a click would swallow the space bar.
  root.addEventListener("mousedown", (event) => {
    if (/** @type {Element} */ (event.target).closest(".card, .pile")) event.preventDefault();
  });
  root.addEventListener("pointerdown", (press) => {
    const target = /** @type {Element} */ (press.target);
    const pressed = target.closest("[data-drag], [data-drop], button");
    if (!pressed || pressed.matches(":disabled") || press.button !== 0) return;
    const card = target.closest("[data-drag]");
    track(press, pressed, () => {
      if (!(card instanceof HTMLElement) || !card.isConnected) return null;
      latest?.cancel();
      latest = new Drag(root, card, dragging);
      return latest;
    });
  });
  return () => latest?.cancel();
}

/**
 * Follows one pointer until it lifts.
 * @param {PointerEvent} press
 * @param {Element} pressed
 * @param {() => Drag | null} startDrag
 */
function track(press, pressed, startDrag) {
  const gesture = new AbortController();
  const options = { signal: gesture.signal };
  let slid = false;
  /** @type {Drag | null} */
  let drag = null;

  /** @param {PointerEvent} event */
  function move(event) {
    if (event.pointerId !== press.pointerId) return;
    const [x, y] = [event.clientX - press.clientX, event.clientY - press.clientY];
    if (!slid && Math.hypot(x, y) >= SLACK_PX) {
      slid = true;
      drag = startDrag();
    }
    drag?.move(x, y, event);
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (event.pointerId !== press.pointerId) return;
    gesture.abort();
    if (event.type === "pointercancel") return drag?.cancel();
    move(event);
    if (slid && !drag) return;
    // Browsers differ on how far a tap may slide, and they click whatever lies there by now.
    if (!slid && pressed.isConnected) pressed.dispatchEvent(clickOf(event));
    swallowClick();
    return drag?.drop();
  }

  addEventListener("pointermove", move, options);
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", release, options);
  // A finger that rests on a card would open the browser's menu, which takes the pointer away.
  if (press.pointerType !== "mouse") {
    addEventListener("contextmenu", (event) => event.preventDefault(), options);
  }
}

/** Copies of the lifted cards follow the pointer, and the cards themselves are dimmed. */
class Drag {
  #ended = false;
  /** @type {HTMLElement | null} */
  #zone = null;

  /**
   * @param {HTMLElement} root
   * @param {HTMLElement} card
   * @param {Dragging} dragging
   */
  constructor(root, card, dragging) {
    this.root = root;
    this.card = card;
    this.dragging = dragging;
    const lifted = dragging.lift(card);
    this.copies = lifted.map((each) => copyOf(each, each.getBoundingClientRect()));
    this.dimmed = lifted.map((each) => each.animate({ opacity: 0.25 }, { fill: "forwards" }));
    document.body.append(...this.copies);
  }

  get #at() {
    return (this.copies[0] ?? this.card).getBoundingClientRect();
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {PointerEvent} pointer
   */
  move(x, y, pointer) {
    if (this.#ended) return;
    for (const copy of this.copies) copy.style.translate = `${x}px ${y}px`;
    const zone = zoneAt(this.root, pointer.clientX, pointer.clientY);
    this.#hover(zone ?? mostCovered(this.root, this.#at));
  }

  async drop() {
    const zone = this.#zone;
    if (!this.#end()) return;
    try {
      await this.dragging.drop(this.card, zone, this.#at);
    } finally {
      this.#clear();
    }
  }

  cancel() {
    if (!this.#end()) return;
    this.#clear();
    this.dragging.cancel?.(this.card);
  }

  /** @param {HTMLElement | null} zone */
  #hover(zone) {
    if (zone === this.#zone) return;
    this.#zone?.removeAttribute("data-over");
    zone?.setAttribute("data-over", "");
    this.#zone = zone;
  }

  /** False if it had ended before. */
  #end() {
    if (this.#ended) return false;
    this.#ended = true;
    this.#hover(null);
    return true;
  }

  #clear() {
    for (const copy of this.copies) copy.remove();
    for (const each of this.dimmed) each.cancel();
  }
}

/**
 * The innermost zone that shows at a point.
 * @param {HTMLElement} root
 * @param {number} x
 * @param {number} y
 */
function zoneAt(root, x, y) {
  const zone = document.elementFromPoint(x, y)?.closest("[data-drop]");
  return zone instanceof HTMLElement && root.contains(zone) ? zone : null;
}

/**
 * @param {HTMLElement} root
 * @param {DOMRect} card
 */
function mostCovered(root, card) {
  let [best, most] = [/** @type {HTMLElement | null} */ (null), LEAST_OVERLAP];
  for (const zone of root.querySelectorAll("[data-drop]")) {
    const box = zone.getBoundingClientRect();
    const [left, top] = [Math.max(box.left, card.left), Math.max(box.top, card.top)];
    const width = Math.min(box.right, card.right) - left;
    const height = Math.min(box.bottom, card.bottom) - top;
    if (width <= 0 || height <= 0) continue;
    const share = (width * height) / Math.min(box.width * box.height, card.width * card.height);
    // A zone that is scrolled away or covered has a box too.
    const shown = share > most && zoneAt(root, left + width / 2, top + height / 2);
    if (shown && zone.contains(shown)) [best, most] = [shown, share];
  }
  return best;
}

/** @param {PointerEvent} release */
function clickOf({ clientX, clientY, shiftKey, ctrlKey, altKey, metaKey }) {
  const keys = { shiftKey, ctrlKey, altKey, metaKey };
  const flow = { bubbles: true, cancelable: true };
  return new MouseEvent("click", { ...flow, ...keys, clientX, clientY, detail: 1 });
}

/**
 * The gesture has been dealt with, so the click that the browser may add must do nothing. Nor must
 * the `mousedown` that it adds after a finger, which would land on a dialog that the tap has opened.
 */
function swallowClick() {
  const soon = new AbortController();
  const options = { capture: true, signal: soon.signal };
  /** @param {Event} event */
  function swallow(event) {
    if (!event.isTrusted) return;
    event.stopPropagation();
    event.preventDefault();
    if (event.type === "click") soon.abort();
  }
  addEventListener("mousedown", swallow, options);
  addEventListener("click", swallow, options);
  addEventListener("pointerdown", () => soon.abort(), options);
  addEventListener("keydown", () => soon.abort(), options);
  setTimeout(() => soon.abort(), CLICK_LAG_MS);
}
