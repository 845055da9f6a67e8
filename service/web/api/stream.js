/**
 * Follows a game's Server-Sent Events until it ends. This reads them with `fetch`, because
 * `EventSource` hides the heartbeats, and a phone's connection often dies without a word.
 * @import { GameEvent, View } from "./types.js"
 */

import { attempt, isPassing, Problem, sleep } from "./http.js";
import { me } from "./player.js";

const SILENCE_MS = 25_000;
const GLANCE_MS = 10_000;
const RETRY_MS = [250, 1000, 2000, 4000];
/** @type {string[]} What a table asks for beside its log. Its stream then outlasts the game. */
const WITH = [];
/** Whether each event comes with its sentence. */
const TEXT = true;

/**
 * @typedef {object} Listener
 * @property {(view: View) => void} reset  Start afresh from this view.
 * @property {(view: View, events: GameEvent[]) => void} advance  Whole commands have happened.
 * @property {(connected: boolean) => void} connection
 * @property {(kind: string, payload: any) => void} beside  Something that is no event has happened.
 * @property {() => unknown} glance  The tab is hidden, and may look at the game for itself.
 */

/** @typedef {{kind: string, data: any}} Message  A `frame`, a `reset`, or something beside the log. */

/** @param {{status: string}} view */
export function hasEnded(view) {
  return view.status === "finished" || view.status === "abandoned";
}

/**
 * A player's connection starts from a `reset`, since a live table has no use for the moves that it
 * missed. A broadcast resumes where it was. A hidden tab holds no connection, because over HTTP/1.1
 * a browser has only six for a site.
 * @param {string} id
 * @param {{key: string, after: number | null} | null} broadcast
 * @param {Listener} listener
 * @param {AbortSignal} stop
 */
export async function follow(id, broadcast, listener, stop) {
  const route = broadcast ? `spectate?ticket=${encodeURIComponent(broadcast.key)}&` : "stream?";
  const outlasts = !broadcast && WITH.length > 0;
  const query = `views=true${TEXT ? "&text=true" : ""}${outlasts ? `&with=${WITH}` : ""}`;
  let after = broadcast?.after ?? null;
  let failures = 0;
  while (!stop.aborted) {
    if (document.hidden) {
      after = null;
      await whileHidden(listener, stop);
    }
    const token = broadcast ? null : (me()?.token ?? null);
    const path = `/v1/games/${id}/${route}${query}${after === null ? "" : `&after=${after}`}`;
    try {
      for await (const view of views(batches(path, token, stop), listener, !broadcast)) {
        failures = 0;
        if (view && hasEnded(view) && !outlasts) return;
        if (view && broadcast) after = view.seq;
      }
    } catch (error) {
      const signedOut = token && error instanceof Problem && error.code === "bad_token";
      if (!isPassing(error) && !signedOut) throw error;
    }
    if (stop.aborted || document.hidden) continue;
    listener.connection(false);
    await sleep(RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
  }
}

/**
 * Tells the listener of whole commands, since a view from the middle of one has no legal moves.
 * @param {AsyncIterable<Message[]>} messages
 * @param {Listener} listener
 * @param {boolean} together  Whether commands that arrive together are told as one step.
 * @returns {AsyncGenerator<View | undefined>} the last view told, for each batch
 */
async function* views(messages, listener, together) {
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
    yield last?.view;
  }
}

/**
 * @param {Listener} listener
 * @param {AbortSignal} stop
 */
async function whileHidden(listener, stop) {
  const timer = setInterval(() => stop.aborted || listener.glance(), GLANCE_MS);
  while (document.hidden) {
    await new Promise((done) => addEventListener("visibilitychange", done, { once: true }));
  }
  clearInterval(timer);
}

/**
 * The messages of one connection, in the batches in which they arrive. A reset has no event.
 * @param {string} path
 * @param {string | null} token
 * @param {AbortSignal} stop
 * @returns {AsyncGenerator<Message[]>}
 */
async function* batches(path, token, stop) {
  const connection = new AbortController();
  const { signal } = connection;
  const hangUp = () => connection.abort();
  stop.addEventListener("abort", hangUp, { signal });
  addEventListener("online", hangUp, { signal });
  addEventListener("offline", hangUp, { signal });
  addEventListener("visibilitychange", () => document.hidden && hangUp(), { signal });
  let watchdog = setTimeout(hangUp, SILENCE_MS);
  try {
    if (stop.aborted) return;
    const { body } = await attempt(path, { signal, cache: "no-store" }, token);
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    while (true) {
      const chunk = await reader?.read().catch(() => null);
      if (!chunk || chunk.done || stop.aborted) return;
      clearTimeout(watchdog);
      watchdog = setTimeout(hangUp, SILENCE_MS);
      const blocks = (unfinished + chunk.value).split("\n\n");
      unfinished = blocks.pop() ?? "";
      yield blocks.flatMap((block) => {
        const data = block.match(/(?:^|\n)data:([^\n]*)/)?.[1];
        const kind = block.match(/(?:^|\n)event: *(\w+)/)?.[1] ?? "frame";
        return data ? { kind, data: JSON.parse(data) } : [];
      });
    }
  } finally {
    clearTimeout(watchdog);
    hangUp();
  }
}
