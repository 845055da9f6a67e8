/** One connection to `/v1/socket`: requests with their answers, and what the server pushes. */

import { learnTime } from "./clock.js";
import { cannotReach, Problem } from "./http.js";
import { rooted } from "./root.js";

const OPENING_MS = 10_000;
/** A page sees no protocol pings, so after this much quiet it sends one of its own. */
const QUIET_MS = 15_000;
/** With a request unanswered, this much silence means that the connection is dead. */
const SILENCE_MS = 4000;

/** @typedef {{kind: string} & Record<string, any>} Push */

export class Socket {
  /** Whether the server has answered `hello`, and the connection has not ended since. */
  isReady = false;
  #wire;
  #lastId = 0;
  #timer = 0;
  #life = new AbortController();
  /** @type {Map<number, {resolve: (answer: any) => void, reject: (error: Problem) => void}>} */
  #unanswered = new Map();
  /** @type {Set<(push: Push) => void>} */
  #listeners = new Set();

  /** @param {string | null} token */
  constructor(token) {
    this.token = token;
    /** Aborts when the connection ends. */
    this.closed = this.#life.signal;
    this.#wire = new WebSocket(location.origin.replace("http", "ws") + rooted("/v1/socket"));
    const options = { signal: this.closed };
    this.#wire.addEventListener("message", ({ data }) => this.#hear(JSON.parse(data)), options);
    this.#wire.addEventListener("close", () => this.close(), options);
    for (const type of ["offline", "pagehide"]) addEventListener(type, () => this.close(), options);
    // A phone that slept or changed networks has often lost its connection without a word.
    for (const type of ["online", "visibilitychange"]) {
      addEventListener(type, () => this.isReady && !document.hidden && this.#ping(), options);
    }
    this.#timer = setTimeout(() => this.close(), OPENING_MS);
    /** @type {Promise<unknown>} Resolves when it is ready, or never will be. */
    this.settled = new Promise((resolve) => {
      this.closed.addEventListener("abort", resolve);
      this.#wire.addEventListener("open", () => this.#greet().then(resolve), options);
    });
  }

  /**
   * Rejects with the server's `Problem`, or with one of status 0 if the connection ends first.
   * @param {string} op
   * @param {object} [fields]
   * @returns {Promise<any>}
   */
  request(op, fields = {}) {
    if (this.closed.aborted) return Promise.reject(cannotReach());
    const id = ++this.#lastId;
    const wasIdle = this.#unanswered.size === 0;
    this.#wire.send(JSON.stringify({ op, id, ...fields }));
    return new Promise((resolve, reject) => {
      this.#unanswered.set(id, { resolve, reject });
      if (wasIdle) this.#watch();
    });
  }

  /**
   * Makes a request that starts pushes, and gives those that are `wanted` in the batches in which
   * they arrive, until the connection ends. The first batch may be empty.
   * @param {string} op
   * @param {object} fields
   * @param {(push: Push) => boolean} wanted
   * @param {AbortSignal} stop
   * @returns {AsyncGenerator<Push[]>}
   */
  async *subscribe(op, fields, wanted, stop) {
    /** @type {Push[]} */
    const arrived = [];
    let wake = () => {};
    /** @param {Push} push */
    const listener = (push) => wanted(push) && arrived.push(push) && wake();
    const done = new AbortController();
    for (const signal of [stop, this.closed]) {
      signal.addEventListener("abort", () => wake(), { signal: done.signal });
    }
    this.#listeners.add(listener);
    try {
      if (stop.aborted) return;
      await this.request(op, fields);
      while (!stop.aborted) {
        yield arrived.splice(0);
        if (arrived.length) continue;
        if (this.closed.aborted || stop.aborted) return;
        await new Promise((resolve) => {
          // Each message is a task of its own, and a busy page should draw only once for them all.
          wake = () => void (document.hidden ? resolve(null) : setTimeout(resolve));
        });
      }
    } finally {
      done.abort();
      this.#listeners.delete(listener);
    }
  }

  /** It waits for no closing handshake, which a dead connection would never finish. */
  close() {
    this.isReady = false;
    clearTimeout(this.#timer);
    this.#life.abort();
    this.#wire.close();
    for (const { reject } of this.#unanswered.values()) reject(cannotReach());
    this.#unanswered.clear();
  }

  async #greet() {
    try {
      await this.request("hello", this.token ? { token: this.token } : {});
      this.isReady = !this.closed.aborted;
    } catch {
      // HTTP meets the same refusal, and deals with it.
      this.close();
    }
  }

  /** @param {any} message */
  #hear(message) {
    const request = this.#unanswered.get(message.id);
    if (message.kind) for (const listener of this.#listeners) listener(message);
    else if (request) {
      this.#unanswered.delete(message.id);
      learnTime(message.at);
      if (message.ok) request.resolve(message);
      else request.reject(new Problem(message.problem.status, message.problem));
    }
    this.#watch();
  }

  #watch() {
    clearTimeout(this.#timer);
    this.#timer = this.#unanswered.size
      ? setTimeout(() => this.close(), SILENCE_MS)
      : setTimeout(() => this.#ping(), QUIET_MS);
  }

  #ping() {
    this.request("ping").catch(() => null);
  }
}
