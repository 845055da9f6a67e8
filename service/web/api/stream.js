/**
 * Follows a game over the socket, or where there is none over Server-Sent Events.
 * @import { Socket } from "./socket.js"
 * @import { Message } from "./sse.js"
 * @import { GameEvent, View } from "./types.js"
 */

import { isPassing, Problem, sleep } from "./http.js";
import { me } from "./player.js";
import { eventStream } from "./sse.js";
import { backoff, currentSocket, onSocket, openSocket } from "./transport.js";

/** After a longer gap a player starts afresh, since a live table has no use for so many old moves. */
const LONGEST_RESUMED_MS = 20_000;
const GLANCE_MS = 10_000;
const RETRY_MS = [250, 1000, 2000, 4000];

/**
 * @typedef {object} Listener
 * @property {(view: View) => void} reset  Start afresh from this view.
 * @property {(view: View, events: GameEvent[]) => void} advance  Whole commands have happened.
 * @property {(connected: boolean) => void} connection
 * @property {(kind: string, payload: any) => void} beside  Something that is no event has happened.
 * @property {() => unknown} glance  The tab is hidden, and may look at the game for itself.
 */

/**
 * @typedef {{after: number, command?: string}} Cursor
 * @typedef {{views: true, text: true, with?: string[], ticket?: string} & Partial<Cursor>} Wants
 */

/** @param {{status: string}} view */
export function hasEnded(view) {
  return view.status === "finished" || view.status === "abandoned";
}

/**
 * Connects again whenever the connection ends, and resumes after the last whole command. A
 * broadcast ends with its game, and a table goes on, for its chat and its rematch.
 * @param {string} id
 * @param {{key: string, after: number | null} | null} broadcast
 * @param {Listener} listener
 * @param {AbortSignal} stop
 */
export async function follow(id, broadcast, listener, stop) {
  /** @type {Wants} */
  const wants = { views: true, text: true };
  if (broadcast) wants.ticket = broadcast.key;
  else wants.with = ["chat", "presence", "rematch"];
  /** @type {Cursor | null} */
  let cursor = broadcast?.after ? { after: broadcast.after } : null;
  let last = { token: me()?.token ?? null, heardAt: 0 };
  let failures = 0;
  while (!stop.aborted) {
    const socket = await openSocket();
    if (document.hidden && (broadcast || !socket)) {
      cursor = null;
      await whileHidden(listener, stop);
      continue;
    }
    const token = broadcast ? null : (me()?.token ?? null);
    const isStale = token !== last.token || Date.now() - last.heardAt > LONGEST_RESUMED_MS;
    if (isStale && !broadcast) cursor = null;
    /** @type {AsyncIterable<Message[]>} */
    const messages = socket
      ? overSocket(socket, id, { ...wants, ...cursor }, stop)
      : eventStream(pathOf(id, { ...wants, ...cursor }), token, stop);
    try {
      for await (const told of frames(messages, listener, !broadcast)) {
        failures = 0;
        last = { token, heardAt: Date.now() };
        if (!told) continue;
        if (hasEnded(told.view) && broadcast) return;
        const command = told.command ?? told.event?.command;
        // An ended game has nothing to resume.
        cursor = hasEnded(told.view) ? null : { after: told.view.seq, command };
      }
    } catch (error) {
      const signedOut = token && error instanceof Problem && error.code === "bad_token";
      if (!isPassing(error) && !signedOut) throw error;
      if (signedOut) socket?.close();
    }
    const hasSocketNow = !socket && (await currentSocket());
    if (stop.aborted || hasSocketNow || (document.hidden && !socket)) continue;
    listener.connection(false);
    await sleep(backoff(RETRY_MS, failures++));
  }
}

/**
 * Tells the listener of whole commands, since a view from the middle of one has no legal moves.
 * @param {AsyncIterable<Message[]>} messages
 * @param {Listener} listener
 * @param {boolean} together  Whether commands that arrive together are told as one step.
 * @returns {AsyncGenerator<{view: View, event?: GameEvent, command?: string} | undefined>}
 *   the last frame or reset told, for each batch
 */
async function* frames(messages, listener, together) {
  /** @type {GameEvent[]} */
  let events = [];
  let fresh = true;
  for await (const all of messages) {
    listener.connection(true);
    if (fresh) listener.beside("connected", null);
    fresh = false;
    /** @type {{view: View, event?: GameEvent}[]} */
    const batch = all.map(({ data }) => data).filter((data) => data.view);
    const last = batch.findLast(({ event }) => !event?.more);
    for (const message of batch) {
      const { view, event } = message;
      events = event ? [...events, event] : [];
      if (!event) listener.reset(view);
      else if (together ? message === last : !event.more) listener.advance(view, events.splice(0));
    }
    for (const { kind, data } of all) if (!data.view) listener.beside(kind, data);
    yield last;
  }
}

/**
 * The same messages as the game's event stream gives.
 * @param {Socket} socket
 * @param {string} game
 * @param {Wants} wants
 * @param {AbortSignal} stop
 * @returns {AsyncGenerator<Message[]>}
 */
async function* overSocket(socket, game, wants, stop) {
  // It is sent at once, so that it cannot end a newer follow of the same game.
  const unfollow = () => socket.request("unfollow", { game }).catch(() => null);
  stop.addEventListener("abort", unfollow);
  try {
    const fields = { game, ...wants };
    for await (const batch of socket.subscribe("follow", fields, (p) => p.game === game, stop)) {
      const pushes = batch.filter(({ kind }) => kind !== "end");
      yield pushes.map(({ kind, game: _, ...data }) => ({
        kind,
        data: kind === "chat" ? data.message : data,
      }));
      if (pushes.length < batch.length) return;
      // A hidden tab's timers are too slow to pace a broadcast.
      if (wants.ticket && document.hidden) return void unfollow();
    }
  } finally {
    stop.removeEventListener("abort", unfollow);
  }
}

/**
 * @param {string} id
 * @param {Wants} wants
 */
function pathOf(id, wants) {
  const query = new URLSearchParams(Object.entries(wants).map(([name, v]) => [name, String(v)]));
  return `/v1/games/${id}/${wants.ticket ? "spectate" : "stream"}?${query}`;
}

/**
 * Resolves when the tab shows, or a socket opens.
 * @param {Listener} listener
 * @param {AbortSignal} stop
 */
async function whileHidden(listener, stop) {
  const timer = setInterval(() => stop.aborted || listener.glance(), GLANCE_MS);
  const waiting = new AbortController();
  await new Promise((resolve) => {
    addEventListener("visibilitychange", resolve, { signal: waiting.signal });
    onSocket(() => resolve(null), waiting.signal);
  });
  waiting.abort();
  clearInterval(timer);
}
