/**
 * The newest view of a game, from its stream and from the answers to our own requests.
 * @import { GameEvent, Move, View } from "../api/types.js"
 */

import { get, post, sleep } from "../api/http.js";
import { follow, hasEnded } from "../api/stream.js";

const STREAM_GRACE_MS = 300;
const REMATCH_POLL_MS = 4000;
const REMATCH_POLLS = 150;

export class Live {
  connected = true;
  #following = new AbortController();
  /** @type {Promise<unknown>} */
  #lastMove = Promise.resolve();
  /** @type {Set<() => void>} */
  #waiting = new Set();

  /**
   * @param {View} view
   * @param {string | null} key  A broadcast key.
   * @param {(events: GameEvent[] | null) => void} changed  Null if the view is the same.
   * @param {(error: unknown) => void} failed
   */
  constructor(view, key, changed, failed) {
    this.view = view;
    this.key = key;
    this.path = `/v1/games/${view.id}`;
    this.changed = changed;
    this.failed = failed;
  }

  /** A stream speaks for one player, so it starts again when this browser becomes one. */
  follow() {
    this.#following.abort();
    this.#following = new AbortController();
    const { signal } = this.#following;
    /** @type {import("../api/stream.js").Listener} */
    const listener = {
      reset: (view) => this.#show(view, []),
      advance: (view, events) => view.seq > this.view.seq && this.#show(view, events),
      connection: (connected) => {
        if (connected === this.connected) return;
        this.connected = connected;
        this.changed(null);
      },
    };
    follow(this.view.id, this.key, listener, signal).then(
      () => this.#awaitRematch(signal),
      this.failed,
    );
  }

  /**
   * Moves go one at a time, so that quick taps reach the server in the order they were made.
   * @param {Move} move
   */
  async play(move) {
    const answer = this.#lastMove.then(() => post(`${this.path}/moves`, move));
    this.#lastMove = answer.catch(() => null);
    await this.accept(answer);
  }

  /**
   * Shows the view that a request answers with, unless the stream brings it promptly. The stream
   * is the better source, since its events say which cards moved.
   * @param {Promise<View>} answer
   */
  async accept(answer) {
    const view = await answer;
    const behind = () => this.view.seq < view.seq;
    if (behind() && this.connected) {
      await new Promise((resolve) => {
        const check = () => behind() || resolve(this.#waiting.delete(check));
        this.#waiting.add(check);
        setTimeout(resolve, STREAM_GRACE_MS);
      });
    }
    if (behind()) this.#show(view, []);
  }

  /**
   * @param {View} view
   * @param {GameEvent[]} events
   */
  #show(view, events) {
    this.view = { ...view, rematch: view.rematch ?? this.view.rematch };
    this.changed(events);
    for (const check of this.#waiting) check();
  }

  /**
   * A rematch is no event of the ended game, so no stream tells of it.
   * @param {AbortSignal} stop
   */
  async #awaitRematch(stop) {
    for (let polls = 0; polls < REMATCH_POLLS && hasEnded(this.view); ) {
      await sleep(REMATCH_POLL_MS);
      if (stop.aborted || this.view.rematch) return;
      if (document.hidden) continue;
      polls++;
      this.view.rematch = (await get(this.path).catch(() => null))?.rematch ?? null;
      this.changed(null);
    }
  }
}
