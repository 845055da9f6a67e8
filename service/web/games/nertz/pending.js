/**
 * The player's moves that the server has not confirmed, laid over its latest view. They are worked
 * out afresh on every view, so one that has lost its race drops out as soon as the winner shows.
 * @import { GameEvent, Move } from "../../api/types.js"
 * @import { NertzView, Outcome } from "./types.js"
 */

import { me } from "../../api/player.js";
import { predict } from "./prediction.js";

/**
 * @typedef {object} PendingMove
 * @property {Move} move
 * @property {boolean} dropped  The card was carried to its place, so it need not fly there.
 * @property {Outcome | null} shown  What the board shows of it.
 * @property {number} [stock]  How many cards it leaves in the stock.
 * @property {boolean} orphaned  It was taken back along with an earlier move that it needed.
 *
 * @typedef {object} Change  What has happened on the board, to be animated.
 * @property {Outcome[]} made
 * @property {Outcome[]} takenBack
 */

/** @type {Record<string, string>} */
const MOVE_OF_EVENT = {
  played: "play",
  flipped: "flip",
  waste_turned: "flip",
  stuck_said: "stuck",
};

export class Pending {
  /** @type {PendingMove[]} Oldest first. */
  moves = [];

  /** @param {NertzView} view */
  constructor(view) {
    this.confirmed = view;
    /** What the board shows. */
    this.view = view;
  }

  /**
   * @param {PendingMove} pending
   * @returns {Change}
   */
  add(pending) {
    this.moves.push(pending);
    return this.#replay();
  }

  /**
   * The move was refused, or the confirmed view has it by now.
   * @param {PendingMove} pending
   * @returns {Change}
   */
  settle(pending) {
    if (!this.moves.includes(pending)) return { made: [], takenBack: [] };
    this.moves = this.moves.filter((each) => each !== pending);
    const { made, takenBack } = this.#replay(true);
    return { made, takenBack: pending.shown ? [pending.shown, ...takenBack] : takenBack };
  }

  /**
   * A move's event may come before its answer, so it is known by its content.
   * @param {NertzView} view
   * @param {GameEvent[]} events
   * @returns {Change}
   */
  confirm(view, events) {
    const before = this.confirmed;
    const fresh = events.filter(({ seq }) => seq > before.seq);
    this.confirmed = view;
    if (view.round !== before.round || view.you !== before.you) this.moves = [];
    if (view.seq !== before.seq && fresh[0]?.seq !== before.seq + 1) return this.#jump(before);
    const player = this.moves.length ? me()?.id : undefined;
    const news = fresh.filter((event) => {
      const index = this.moves.findIndex(({ move }) => isOutcome(event, move, player));
      const [own] = index < 0 ? [] : this.moves.splice(index, 1);
      return !own?.shown && !own?.dropped;
    });
    const { made, takenBack } = this.#replay();
    return { made: [...news, ...made], takenBack };
  }

  /**
   * No event tells which moves the new view has. A play that it has no longer fits, and the size of
   * the stock tells of the flips.
   * @param {NertzView} before
   * @returns {Change}
   */
  #jump(before) {
    const stock = stockOf(this.confirmed);
    if (stock !== stockOf(before)) {
      const last = this.moves.findIndex((each) => each.stock === stock);
      this.moves = this.moves.filter(
        ({ move }, index) => move.type !== "flip" || (last >= 0 && index > last),
      );
    }
    for (const pending of this.moves) pending.shown = null;
    this.#replay();
    return { made: [], takenBack: [] };
  }

  /** @returns {Change} */
  #replay(afterRefusal = false) {
    /** @type {Change} */
    const change = { made: [], takenBack: [] };
    this.view = this.confirmed;
    for (const pending of this.moves) {
      const next = predict(this.view, pending.move);
      if (next && !pending.shown && !pending.dropped) change.made.push(next.outcome);
      if (!next && pending.shown) {
        pending.orphaned = afterRefusal || change.takenBack.length > 0;
        change.takenBack.push(pending.shown);
      }
      pending.shown = next?.outcome ?? null;
      this.view = next?.view ?? this.view;
      pending.stock = stockOf(this.view);
    }
    return change;
  }
}

/** @param {NertzView} view */
function stockOf({ board, you }) {
  return board.layouts[you ?? 0].stock_count;
}

/**
 * @param {GameEvent} event
 * @param {Move} move
 * @param {string | undefined} player
 */
function isOutcome({ type, by, from, to, cards }, move, player) {
  if (by.kind !== "player" || by.player !== player || MOVE_OF_EVENT[type] !== move.type)
    return false;
  if (type !== "played") return true;
  return from === move.from && cards[0] === move.card && `${to}:`.startsWith(`${move.to}:`);
}
