/**
 * A countdown that ticks by itself, so that nothing around it has to be drawn again.
 * @import { Deadline } from "../api/types.js"
 */

import { millisecondsUntil } from "../api/clock.js";
import { h } from "./dom.js";

const TICK_MS = 100;
const URGENT_SECONDS = 10;

/** @param {number} seconds */
function written(seconds) {
  if (seconds >= 2 * 86_400) return `${Math.floor(seconds / 86_400)} days`;
  if (seconds >= 2 * 3600) return `${Math.floor(seconds / 3600)} hours`;
  if (seconds < 60) return String(seconds);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

class TimeLeft extends HTMLElement {
  #text = this.attachShadow({ mode: "open" }).appendChild(new Text());
  #timer = 0;

  connectedCallback() {
    this.#tick();
    this.#timer = setInterval(() => this.#tick(), TICK_MS);
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }

  #tick() {
    const left = millisecondsUntil(this.getAttribute("until") ?? "");
    const seconds = Math.max(0, Math.ceil(left / 1000));
    if (this.#text.data !== written(seconds)) this.#text.data = written(seconds);
    this.toggleAttribute("urgent", seconds <= URGENT_SECONDS);
  }
}

customElements.define("time-left", TimeLeft);

/**
 * @param {Deadline | null} deadline
 * @param {string[]} kinds  The kinds of deadline that belong in this place.
 */
export function countdown(deadline, ...kinds) {
  if (!deadline || !kinds.includes(deadline.kind)) return null;
  return h("time-left", { until: deadline.at, role: "timer", "aria-label": "Time left" });
}
