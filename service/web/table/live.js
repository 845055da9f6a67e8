/**
 * The newest view of a game, from its stream and from the answers to our own requests.
 * @import { GameEvent, Move, View } from "../api/types.js"
 */

import { get, sleep } from "../api/http.js";
import { MoveSender, offline } from "../api/moves.js";
import { recall, remember } from "../api/storage.js";
import { follow } from "../api/stream.js";
import { paced } from "./broadcast.js";
import { RoundLog } from "./log.js";

const STREAM_GRACE_MS = 300;
const FRAME_GRACE_MS = 2000;
const AUTOMATIC_MOVES_KEPT = 100;

export class Live {
  connected = true;
  #following = new AbortController();
  #moves;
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
    this.#moves = new MoveSender(
      view.id,
      () => this.#isOnline,
      () => {
        this.#setConnected(false);
        this.follow();
      },
    );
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
    ).catch(this.failed);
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
   * Resolves once the view has the move.
   * @param {Move} move
   * @param {{automatic?: boolean}} [how]
   */
  async play(move, { automatic = false } = {}) {
    if (!this.#isOnline) throw offline();
    const { seq, view } = await this.#moves.send(move);
    if (automatic) {
      const marks = [...(recall("automatic") ?? []), view?.command ?? `${this.view.id} ${seq}`];
      remember("automatic", marks.slice(-AUTOMATIC_MOVES_KEPT));
    }
    if (view) return this.accept(view);
    const ask = () => this.accept(get(this.path)).catch(() => null);
    const timer = setTimeout(ask, FRAME_GRACE_MS);
    await this.#reached(seq);
    clearTimeout(timer);
  }

  /** The `command` of each move of this round that this browser made by itself. */
  get automatic() {
    // The socket's answer names no command, so such a move is remembered by its seq.
    const marks = new Set(recall("automatic"));
    return this.log.events
      .filter(({ command, seq }) => marks.has(command) || marks.has(`${this.view.id} ${seq}`))
      .map(({ command }) => command);
  }

  get #isOnline() {
    return this.connected && navigator.onLine;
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
      await Promise.race([this.#reached(view.seq), sleep(STREAM_GRACE_MS)]);
    }
    if (behind()) this.#show(view, []);
  }

  /** @param {number} seq */
  #reached(seq) {
    return new Promise((resolve) => {
      const check = () => this.view.seq >= seq && resolve(this.#waiting.delete(check));
      this.#waiting.add(check);
      check();
    });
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
}
