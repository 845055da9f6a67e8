/**
 * Dragging and the keyboard.
 * @import { Player } from "./player.js"
 */

import { enableDragging } from "../../cards/drag.js";
import { shortcuts } from "../../ui/keys.js";
import { toast } from "../../ui/toast.js";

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
      if (held && player.isDown) hand.choose(held);
      player.redraw();
      return [element];
    },
    async drop(element, zone) {
      const [held, target] = [heldAt(element), heldAt(zone)];
      if (!held || !zone) return;
      if (target) {
        hand.move(held, target);
        held.chosen = false;
        return player.redraw();
      }
      const { drop, meld, end } = zone.dataset;
      hand.choose(held);
      const place = { meld: Number(meld), ...(end && { end }) };
      const move = drop === "discard" ? { type: "discard" } : { type: "lay_off", ...place };
      if (!end && player.moves("lay_off", { card: held.card, ...place }).length > 1) {
        return toast("It fits both ends. Choose one.");
      }
      player.dropping = true;
      await player.make({ ...move, card: held.card }).finally(() => {
        player.dropping = false;
      });
    },
  });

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
      m: () => player.make(player.moves("draw", { from: "main" })[0]),
      t: () => player.make(player.moves("draw", { from: "discard" })[0]),
      b: () => player.make(player.moves("buy")[0]),
      p: () => player.make(player.moves("pass")[0] ?? player.moves("allow")[0]),
      d: () => player.make(player.moves("discard", { card: player.card })[0]),
      l: () => player.make(player.moves("lay_off", { card: player.card })[0]),
      a: () => player.isDown || player.setAside(),
      g: () => player.make(player.wayDown),
      r: () => sort("rank"),
      s: () => sort("suit"),
    };
    return actions[key];
  });
}
