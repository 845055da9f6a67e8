/**
 * Follows this browser's player through all their games, over the tab's socket. With no socket, one
 * tab holds a long poll and tells the others when to look, because over HTTP/1.1 a browser has only
 * six connections for a site.
 * @import { Socket } from "./socket.js"
 */

import { attempt, sleep } from "./http.js";
import { me } from "./player.js";
import { ROOT } from "./root.js";
import { recall, remember } from "./storage.js";
import { backoff, currentSocket, onSocket, openSocket } from "./transport.js";

/**
 * @typedef {object} Notice
 * @property {string} id
 * @property {string} at
 * @property {string} type
 * @property {string | null} game  Null in a `reset`, which says that some may be missing.
 * @property {number | null} seq
 */

const WAIT_SECONDS = 25;
const SILENCE_MS = 35_000;
const RETRY_MS = [500, 2000, 5000, 10_000];
const SIGNED_OUT_MS = 1000;

/**
 * Never ends. It starts with the notices that no page of this browser has had yet.
 * @param {(notice: Notice) => void} onNotice
 */
export async function followNotices(onNotice) {
  const tabs = new Tabs();
  /** @type {{player: string, after: string} | null} */
  let place = recall("notices");
  let failures = 0;
  /** @type {string | null} The token for which no socket opened. It is then retried elsewhere. */
  let pollingAs = null;
  while (true) {
    const player = me();
    if (!player) {
      await sleep(SIGNED_OUT_MS);
      continue;
    }
    const after = place?.player === player.id ? place.after : "";
    /** @type {Socket | null} */
    const socket = await (pollingAs === player.token ? currentSocket() : openSocket());
    if (me()?.token !== player.token) continue;
    pollingAs = socket ? null : player.token;
    if (socket) {
      tabs.leave();
      try {
        for await (const notices of overSocket(socket, after)) {
          failures = 0;
          for (const notice of notices) {
            place = { player: player.id, after: notice.id };
            onNotice(notice);
            remember("notices", place);
          }
        }
      } catch (error) {
        if (/** @type {{status?: number}} */ (error).status === 422) place = null;
      }
      await sleep(backoff(RETRY_MS, failures++));
      continue;
    }
    const { signal, leading } = tabs.round();
    try {
      const path = `/v1/players/me/notices?after=${after}&wait=${leading ? WAIT_SECONDS : 0}`;
      const answer = await attempt(path, { signal, cache: "no-store" }, player.token);
      /** @type {{notices: Notice[], next: string}} */
      const { notices, next } = await answer.json();
      place = { player: player.id, after: next };
      failures = 0;
      if (leading && notices.length) tabs.tell(true);
      for (const notice of notices) onNotice(notice);
      remember("notices", place);
      if (!leading && !notices.length) await aborted(signal);
    } catch (error) {
      if (/** @type {{status?: number}} */ (error).status === 422) place = null;
      await Promise.race([aborted(signal), sleep(backoff(RETRY_MS, failures++))]);
    }
  }
}

/**
 * @param {Socket} socket
 * @param {string} after
 * @returns {AsyncGenerator<Notice[]>}
 */
async function* overSocket(socket, after) {
  const fields = after ? { after } : {};
  const pushes = socket.subscribe("notices", fields, (p) => p.kind === "notice", socket.closed);
  for await (const batch of pushes) yield batch.map(({ notice }) => notice);
}

/** The tab that was last opened or shown leads. Web Locks would do, but plain HTTP has none. */
class Tabs {
  #channel = new BroadcastChannel(`cardtable${ROOT}.notices`);
  #round = new AbortController();
  #timer = 0;
  #leading = false;
  #polling = false;
  #since = 0;
  #heardAt = 0;

  constructor() {
    this.#channel.onmessage = ({ data }) => (data ? this.#hear(data) : this.#lead());
    addEventListener("visibilitychange", () => document.hidden || this.#lead());
    addEventListener("online", () => this.#round.abort());
    addEventListener("pagehide", () => this.#leading && this.#channel.postMessage(null));
  }

  /** The signal aborts when it is time to ask again. */
  round() {
    const isNew = !this.#polling;
    this.#polling = true;
    if (isNew || (!this.#leading && Date.now() - this.#heardAt >= SILENCE_MS)) this.#lead();
    if (this.#leading) this.tell(false);
    const round = new AbortController();
    this.#round.abort();
    this.#round = round;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => round.abort(), SILENCE_MS);
    onSocket(() => round.abort(), round.signal);
    return { signal: round.signal, leading: this.#leading };
  }

  /** This tab has a socket now, so the others must do without it. */
  leave() {
    if (this.#leading) this.#channel.postMessage(null);
    this.#polling = false;
    this.#leading = false;
  }

  /** @param {boolean} news */
  tell(news) {
    this.#channel.postMessage({ since: this.#since, news });
  }

  #lead() {
    if (!this.#polling) return;
    this.#leading = true;
    this.#since = Date.now() + Math.random();
    this.#round.abort();
  }

  /** @param {{since: number, news: boolean}} other */
  #hear({ since, news }) {
    this.#heardAt = Date.now();
    if (this.#leading && since < this.#since) return this.tell(false);
    if (this.#leading || news) this.#round.abort();
    this.#leading = false;
  }
}

/** @param {AbortSignal} signal */
function aborted(signal) {
  return signal.aborted || new Promise((done) => signal.addEventListener("abort", done));
}
