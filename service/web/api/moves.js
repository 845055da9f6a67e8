/**
 * Sends a player's moves, which take effect once each and in the order in which they were made.
 * Over the socket none waits for another. Over HTTP they go one at a time.
 * @import { Socket } from "./socket.js"
 * @import { Move, View } from "./types.js"
 */

import { BRIEF, isPassing, Problem, post } from "./http.js";
import { me } from "./player.js";
import { randomText } from "./random.js";
import { currentSocket } from "./transport.js";

/** No move is kept for later: by then the table would be another. */
const LONGEST_QUEUEING_MS = 3000;
const LATEST_RESENDING_MS = 8000;

/** @typedef {{seq: number, view?: View & {command: string}}} Made  Only HTTP gives the view. */

export class MoveSender {
  /** @type {Promise<unknown>} Resolves when every move so far has its answer. */
  #answered = Promise.resolve();
  /** @type {Promise<unknown>} */
  #routed = Promise.resolve();
  #unanswered = 0;
  /** @type {Socket | null} The one that carries all the unanswered moves, if one does. */
  #carrier = null;

  /**
   * @param {string} game  Its id.
   * @param {() => boolean} isOnline
   * @param {() => void} lost  Called when a move got no answer, however it was sent.
   */
  constructor(game, isOnline, lost) {
    this.game = game;
    this.isOnline = isOnline;
    this.lost = lost;
  }

  /**
   * @param {Move} move
   * @returns {Promise<Made>}
   */
  send(move) {
    const [key, madeAt, earlier] = [randomText(), performance.now(), this.#answered];
    const route = this.#routed.then(currentSocket).then((socket) => {
      const inOrder = this.#unanswered++ === 0 || socket === this.#carrier;
      this.#carrier = inOrder ? socket : null;
      return this.#carrier;
    });
    const answer = route
      .then(async (socket) => {
        if (socket) {
          try {
            return await socket.request("move", { game: this.game, move, key });
          } catch (error) {
            if (!isPassing(error)) throw error;
            this.#carrier = null;
          }
        }
        await earlier;
        const age = performance.now() - madeAt;
        if (socket && age > LATEST_RESENDING_MS) throw broken();
        if (!socket && (age > LONGEST_QUEUEING_MS || !this.isOnline())) throw offline();
        return this.#post(move, key);
      })
      .finally(() => this.#unanswered--);
    this.#routed = route;
    this.#answered = answer.catch(() => null).then(() => earlier);
    return answer;
  }

  /**
   * @param {Move} move
   * @param {string} key  The socket's too, so a move that arrived there is not made again.
   * @returns {Promise<Made>}
   */
  async #post(move, key) {
    try {
      const view = await post(`/v1/games/${this.game}/moves`, move, me()?.token, BRIEF, key);
      return { seq: view.seq, view };
    } catch (error) {
      if (!isPassing(error) || (error instanceof Problem && error.status === 429)) throw error;
      this.lost();
      throw broken();
    }
  }
}

export function offline() {
  return new Problem(0, { detail: "You are offline, so that move was not made." });
}

function broken() {
  return new Problem(0, { detail: "The connection broke, so that move may not have arrived." });
}
