/**
 * The replay's keys.
 * @import { Playhead } from "./playhead.js"
 * @import { Remarks } from "./remarks.js"
 */

import { shortcuts } from "../ui/keys.js";
import { SPEEDS } from "./playhead.js";

/**
 * @param {HTMLElement} root
 * @param {Playhead} head
 * @param {Remarks} remarks
 */
export function listenToKeys(root, head, remarks) {
  /** @param {number} step */
  const shift = (step) => head.setSpeed(SPEEDS[SPEEDS.indexOf(head.speed) + step] ?? head.speed);
  shortcuts((key, { shiftKey }) => {
    /** @type {Record<string, () => unknown>} */
    const actions = {
      Space: () => head.toggle(),
      ArrowLeft: () => (shiftKey ? head.skipRound(-1) : head.goTo(head.index - 1)),
      ArrowRight: () => (shiftKey ? head.skipRound(1) : head.goTo(head.index + 1)),
      Home: () => head.goTo(0),
      End: () => head.goTo(Infinity),
      n: () => remarks.step(1),
      p: () => remarks.step(-1),
      "+": () => shift(1),
      "=": () => shift(1),
      "-": () => shift(-1),
    };
    return actions[key];
  });
  passKeysOn(root);
}

/**
 * A click leaves the focus on its control, which would then take the keys. So a control that was
 * clicked offers each key to the page first. One that was reached with Tab keeps its keys.
 * @param {HTMLElement} root
 */
function passKeysOn(root) {
  /** @type {HTMLElement | null} */
  let clicked = null;
  root.addEventListener("pointerdown", ({ target }) => {
    clicked = /** @type {Element} */ (target).closest("a, button, select");
  });
  root.addEventListener("keydown", (event) => {
    if (event.key === "Tab") clicked = null;
    const control = clicked;
    if (!control || event.target !== control || showsItsList(control)) return;
    if (document.body.dispatchEvent(new KeyboardEvent("keydown", event))) return;
    event.preventDefault();
    control.blur();
  });
}

/** @param {HTMLElement} control */
function showsItsList(control) {
  return CSS.supports("selector(:open)") && control.matches(":open");
}
