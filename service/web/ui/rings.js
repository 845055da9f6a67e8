/** Rings that point at things on a board. They lie over it, where no pile can clip or cover them. */

import { h, region, render } from "./dom.js";

const POINTING_MS = 150;

/** What an arrow takes, with its bobbing. */
export const ARROW_PX = 27;

/**
 * @typedef {object} Ring  The first has an arrow, unless dashed.
 * @property {DOMRect} box
 * @property {boolean} [dashed]
 * @property {boolean} [fromBelow]  Its arrow points up at it.
 */

/**
 * From now on, keeps rings on whatever `find` gives, as it moves.
 * @param {() => Ring[]} find
 * @returns {() => void} Draws them at once.
 */
export function keepRings(find) {
  const layer = document.body.appendChild(region("rings"));
  function draw() {
    const rings = find().filter(({ box }) => box.width > 0);
    render(
      layer,
      rings.map(({ box: { x, y, width, height }, dashed, fromBelow }) => {
        const vars = { x: `${x}px`, y: `${y}px`, width: `${width}px`, height: `${height}px` };
        return h("span.ring", { vars, class: [dashed && "dashed", fromBelow && "from-below"] });
      }),
    );
  }
  setInterval(draw, POINTING_MS);
  addEventListener("scroll", draw, { capture: true, passive: true });
  return draw;
}
