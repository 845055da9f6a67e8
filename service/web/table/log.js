/**
 * The latest events of the round that is shown, less those undone.
 * @import { GameEvent, View } from "../api/types.js"
 */

import { get } from "../api/http.js";

const KEPT = 400;

export class RoundLog {
  /** @type {GameEvent[]} */
  events = [];
  /** @type {GameEvent[]} With no gap, and with those undone. */
  #all = [];
  #seq = 0;
  #fetching = false;

  /**
   * @param {string} path
   * @param {boolean} asSpectator
   * @param {() => void} filled  Called when events that were missed have been fetched.
   */
  constructor(path, asSpectator, filled) {
    this.path = path;
    this.asSpectator = asSpectator;
    this.filled = filled;
  }

  /**
   * @param {View} view
   * @param {GameEvent[]} events  What led to it, or nothing after a jump.
   */
  advance(view, events) {
    const reached = this.#all.at(-1)?.seq ?? 0;
    if (view.seq < reached) this.#keep([]);
    else if (events[0]?.seq === reached + 1) this.#keep([...this.#all, ...events]);
    this.#seq = view.seq;
    if (view.board) void this.#fill();
  }

  /**
   * The events after a `seq`, and whether the log reaches back that far.
   * @param {number} seq
   * @returns {{events: GameEvent[], whole: boolean}}
   */
  after(seq) {
    const whole = (this.#all[0]?.seq ?? Infinity) <= seq + 1;
    return { events: this.events.filter((event) => event.seq > seq), whole };
  }

  async #fill() {
    if (this.#fetching) return;
    this.#fetching = true;
    try {
      while ((this.#all.at(-1)?.seq ?? 0) < this.#seq) {
        const known = this.#all.filter(({ seq }) => seq > this.#seq - KEPT);
        const after = known.at(-1)?.seq ?? Math.max(0, this.#seq - KEPT);
        const page = await get(
          `${this.path}/events?text=true&after=${after}&limit=${this.#seq - after}`,
          this.asSpectator ? null : undefined,
        );
        if (!page.events.length) return;
        this.#keep([...known, ...page.events]);
        this.filled();
      }
    } catch {
      // The next view tries again.
    } finally {
      this.#fetching = false;
    }
  }

  /** @param {GameEvent[]} all */
  #keep(all) {
    this.#all = all.slice(-KEPT);
    /** @type {GameEvent[]} */
    let standing = [];
    for (const event of this.#all) {
      if (isDeal(event)) standing = [];
      if (event.type === "undo_applied") standing = standing.filter((e) => e.seq <= event.to_seq);
      standing.push(event);
    }
    this.events = standing;
  }
}

/** @param {GameEvent} event */
export function isDeal(event) {
  return typeof event.round === "number" && event.type !== "round_ended";
}
