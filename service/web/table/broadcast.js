/**
 * Plays a broadcast at the pace at which it was played. The server sends all that is left as soon as
 * the game ends, and its deadlines are those of the players, long past.
 * @import { Listener } from "../api/stream.js"
 * @import { GameEvent, View } from "../api/types.js"
 */

import { serverNow } from "../api/clock.js";
import { sleep } from "../api/http.js";

const LONGEST_STOP_MS = 2000;

/**
 * @param {Listener} listener
 * @param {number} delayMs
 * @returns {Listener}
 */
export function paced(listener, delayMs) {
  /** @type {{at: number, shownAt: number, stopped: boolean} | null} */
  let last = null;
  /** @type {Promise<unknown>} */
  let turn = Promise.resolve();

  /**
   * @param {View} view
   * @param {GameEvent[]} events
   */
  async function advance(view, events) {
    const at = Date.parse(events[0].at);
    let shownAt = serverNow();
    if (last) {
      const gap = at - last.at - (events[0].outage_ms ?? 0);
      shownAt = Math.max(
        shownAt,
        last.shownAt + (last.stopped ? Math.min(gap, LONGEST_STOP_MS) : gap),
      );
    }
    await sleep(shownAt - serverNow());
    last = { at, shownAt, stopped: view.paused || Boolean(view.undo) || view.status === "lobby" };
    listener.advance(late(view, shownAt - at), events);
  }

  /** @param {View} view */
  function reset(view) {
    last = { at: serverNow() - delayMs, shownAt: serverNow(), stopped: view.paused };
    listener.reset(late(view, delayMs));
  }

  return {
    ...listener,
    reset(view) {
      turn = turn.then(() => reset(view));
    },
    advance(view, events) {
      turn = turn.then(() => advance(view, events));
    },
  };
}

/**
 * @param {View} view
 * @param {number} lagMs
 * @returns {View}
 */
function late(view, lagMs) {
  if (!view.deadline) return view;
  const at = new Date(Date.parse(view.deadline.at) + lagMs).toISOString();
  return { ...view, deadline: { ...view.deadline, at } };
}
