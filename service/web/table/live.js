/**
 * The newest view of a game, from its stream and from the answers to our own requests.
 * @import { GameEvent, Move, View } from "../api/types.js"
 */

import { BRIEF, get, isPassing, Problem, post, sleep } from "../api/http.js";
import { me } from "../api/player.js";
import { recall, remember } from "../api/storage.js";
import { follow, hasEnded } from "../api/stream.js";
import { paced } from "./broadcast.js";
import { RoundLog } from "./log.js";

const STREAM_GRACE_MS = 300;
const LONGEST_QUEUEING_MS = 3000;
const AUTOMATIC_MOVES_KEPT = 100;
const REMATCH_POLL_MS = 4000;
const REMATCH_POLLS = 150;

export class Live {
  connected = true;
  #following = new AbortController();
  /** @type {Promise<unknown>} */
  #lastMove = Promise.resolve();
  /** @type {Set<() => void>} */
  #waiting = new Set();
  /** @type {{kind: string, listener: (payload: any) => void}[]} */
  #besides = [];

  /**
   * @param {View} view
   * @param {string | null} key  A broadcast key.
   * @param {(events: GameEvent[] | null) => void} changed  Null if the board is the same.
   * @param {(error: unknown) => void} failed
   */
  constructor(view, key, changed, failed) {
    this.view = view;
    this.key = key;
    this.path = `/v1/games/${view.id}`;
    this.changed = changed;
    this.failed = failed;
    this.log = new RoundLog(this.path, Boolean(key), () => changed([]));
  }

  /**
   * A stream speaks for one player, so it starts again when this browser becomes one.
   * @param {number | null} [after]  Where a broadcast begins, if not at its present.
   */
  follow(after = null) {
    this.#following.abort();
    this.#following = new AbortController();
    const { signal } = this.#following;
    /** @type {import("../api/stream.js").Listener} */
    const listener = {
      reset: (view) => this.#show(view, []),
      advance: (view, events) => view.seq > this.view.seq && this.#show(view, events),
      connection: (connected) => this.#setConnected(connected),
      beside: (kind, payload) => this.#hear(kind, payload),
      glance: () => this.key || this.accept(get(this.path)).catch(() => null),
    };
    const { key, view } = this;
    const delayMs = 1000 * Number(view.options.broadcast_seconds);
    follow(
      view.id,
      key ? { key, after } : null,
      key ? paced(listener, delayMs) : listener,
      signal,
    ).then(() => (key ? undefined : this.#awaitRematch(signal)), this.failed);
  }

  /**
   * Listens for what is no event of the log:
   * - `chat`: `{id, at, player, name, text}`
   * - `chat_deleted`: `{message}`, its id
   * - `presence`: `{online, spectators}`
   * - `rematch`: `{rematch}`, the new game's id
   * - `connected`: after every connection. What was said while there was none is not sent again.
   * @param {"chat" | "chat_deleted" | "presence" | "rematch" | "connected"} kind
   * @param {(payload: any) => void} listener
   */
  onBeside(kind, listener) {
    this.#besides.push({ kind, listener });
  }

  /**
   * @param {string} kind
   * @param {any} payload
   */
  #hear(kind, payload) {
    if (kind === "rematch") {
      this.view.rematch = payload.rematch;
      this.changed(null);
    }
    for (const each of this.#besides) if (each.kind === kind) each.listener(payload);
  }

  /**
   * Moves go one at a time, so that quick taps reach the server in the order they were made. None
   * is kept for later: by then the table would be another.
   * @param {Move} move
   * @param {{automatic?: boolean}} [how]
   */
  async play(move, { automatic = false } = {}) {
    const madeAt = performance.now();
    const answer = this.#lastMove.then(() => {
      const stale = performance.now() - madeAt > LONGEST_QUEUEING_MS;
      if (stale || !this.connected || !navigator.onLine) throw offline();
      return post(`${this.path}/moves`, move, me()?.token, BRIEF).catch((error) => {
        if (!isPassing(error) || error.status === 429) throw error;
        this.#setConnected(false);
        this.follow();
        throw new Problem(0, {
          detail: "The connection broke, so that move may not have arrived.",
        });
      });
    });
    this.#lastMove = answer.catch(() => null);
    const view = await answer;
    if (automatic)
      remember("automatic", [...this.automatic, view.command].slice(-AUTOMATIC_MOVES_KEPT));
    await this.accept(view);
  }

  /** @returns {string[]} The `command` of each move that this browser made by itself lately. */
  get automatic() {
    return recall("automatic") ?? [];
  }

  /** @param {boolean} connected */
  #setConnected(connected) {
    if (connected === this.connected) return;
    this.connected = connected;
    this.changed(null);
  }

  /**
   * Shows the view that a request answers with, unless the stream brings it promptly. The stream
   * is the better source, since its events say which cards moved.
   * @param {Promise<View> | View} answer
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
    this.log.advance(view, events);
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

function offline() {
  return new Problem(0, { detail: "You are offline, so that move was not made." });
}
