/**
 * Dragging and the keyboard.
 * @import { Player } from "./player.js"
 */

import { enableDragging } from "../../cards/drag.js";
import { callout } from "../../ui/callout.js";
import { shortcuts } from "../../ui/keys.js";
import { place } from "./places.js";

const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PX = 30;
/** @type {Record<string, string>} The move that a drop on each kind of zone asks for. */
const DROPS = { discard: "discard", meld: "lay_off", swap: "swap" };

/**
 * @param {HTMLElement} root
 * @param {Player} player
 */
export function listen(root, player) {
  const { hand } = player;
  /** @param {Element | null} element */
  const heldAt = (element) => hand.all.find(({ id }) => element?.matches(`[data-drag="${id}"]`));

  enableDragging(root, {
    lift(element) {
      const held = heldAt(element);
      const swaps = player.moves("swap", { card: held?.card }).length > 0;
      if (held && (player.isDown || swaps)) hand.choose(held);
      player.redraw();
      return [element];
    },
    async drop(element, zone, at) {
      const [held, target] = [heldAt(element), heldAt(zone)];
      if (!held) return;
      const { drop, meld, end } = zone?.dataset ?? {};
      if (drop === "hand") {
        if (target) hand.move(held, target);
        held.chosen = false;
        return player.redraw();
      }
      const type = DROPS[drop ?? ""];
      if (!type) return callout(at, whereTo(player));
      hand.choose(held);
      player.redraw();
      const where = type === "discard" ? {} : { meld: Number(meld), ...(end && { end }) };
      const wish = { type, card: held.card, ...where };
      if (type === "lay_off" && player.moves(type, wish).length > 1) {
        return void place(player, type, where);
      }
      player.dropping = true;
      try {
        await player.attempt(wish, at);
      } finally {
        player.dropping = false;
      }
    },
  });
  guardAgainstDoubleTaps(root);

  /**
   * @param {number} step
   * @param {boolean} carry
   */
  function walk(step, carry) {
    const { loose } = hand;
    const from = heldAt(document.activeElement);
    const to = loose.at(from ? (loose.indexOf(from) + step) % loose.length : Math.min(step, 0));
    if (carry && from && to) hand.move(from, to);
    player.redraw();
    const next = root.querySelector(`[data-drag="${(carry && from ? from : to)?.id}"]`);
    if (next instanceof HTMLElement) next.focus();
  }

  /** @param {"rank" | "suit"} by */
  function sort(by) {
    hand.sort(by);
    player.redraw();
  }

  shortcuts((key, { shiftKey }) => {
    if (!player.view()?.legal_moves || player.view().you === null) return undefined;
    /** @type {Record<string, () => unknown>} */
    const actions = {
      ArrowLeft: () => walk(-1, shiftKey),
      ArrowRight: () => walk(1, shiftKey),
      m: () => player.attempt({ type: "draw", from: "main" }),
      t: () => player.attempt({ type: "draw", from: "discard" }),
      b: () => player.attempt({ type: "buy" }),
      p: () => player.attempt({ type: player.moves("pass").length ? "pass" : "allow" }),
      d: () => player.attempt({ type: "discard", card: player.card }),
      l: () => place(player, "lay_off"),
      j: () => place(player, "swap"),
      a: () => player.isDown || player.setAside(),
      g: () => player.goDown(),
      r: () => sort("rank"),
      s: () => sort("suit"),
    };
    return actions[key];
  });
}

/** @param {Player} player */
function whereTo(player) {
  if (player.moves("swap", { card: player.card }).length)
    return "To swap it, drop it on the lit joker.";
  return player.isDown
    ? "Drop a card on a meld that it fits, or on the discard pile."
    : "To discard, drop it on the discard pile. To make a meld, tap its cards in your hand.";
}

/**
 * The second tap of a double tap never discards, whatever the first has brought under the finger.
 * @param {HTMLElement} root
 */
function guardAgainstDoubleTaps(root) {
  let last = { x: 0, y: 0, time: -Infinity };
  /** @param {MouseEvent} event */
  function check(event) {
    if (!event.detail) return;
    const near = Math.hypot(event.x - last.x, event.y - last.y) < DOUBLE_TAP_PX;
    const again = near && event.timeStamp - last.time < DOUBLE_TAP_MS;
    last = { x: event.x, y: event.y, time: event.timeStamp };
    const target = /** @type {Element} */ (event.target);
    if (again && target.closest('[data-act="discard"], [data-place="discard"]')) {
      event.stopPropagation();
    }
  }
  root.addEventListener("click", check, { capture: true });
}
