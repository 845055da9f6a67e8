/**
 * Follows a game's Server-Sent Events until it ends. This reads them with `fetch`, because
 * `EventSource` hides the heartbeats, and a phone's connection often dies without a word.
 * @import { GameEvent, View } from "./types.js"
 */

import { attempt, isPassing, Problem, sleep } from "./http.js";
import { me } from "./player.js";

const SILENCE_MS = 25_000;
const RETRY_MS = [250, 1000, 2000, 4000];

/**
 * @typedef {object} Listener
 * @property {(view: View) => void} reset  Start afresh from this view.
 * @property {(view: View, events: GameEvent[]) => void} advance  Whole commands have happened.
 * @property {(connected: boolean) => void} connection
 */

/** @param {{status: string}} view */
export function hasEnded(view) {
  return view.status === "finished" || view.status === "abandoned";
}

/**
 * Each connection starts from a `reset`, since a live table has no use for the moves it missed.
 * @param {string} id
 * @param {string | null} key  A broadcast key.
 * @param {Listener} listener
 * @param {AbortSignal} stop
 */
export async function follow(id, key, listener, stop) {
  const route = key ? `spectate?ticket=${encodeURIComponent(key)}&` : "stream?";
  let failures = 0;
  while (!stop.aborted) {
    const token = key ? null : (me()?.token ?? null);
    /** @type {GameEvent[]} */
    let events = [];
    try {
      for await (const batch of batches(`/v1/games/${id}/${route}views=true`, token, stop)) {
        failures = 0;
        listener.connection(true);
        const reset = batch.findLastIndex((message) => !message.event);
        if (reset >= 0) {
          events = [];
          listener.reset(batch[reset].view);
        }
        events.push(...batch.slice(reset + 1).flatMap((frame) => frame.event ?? []));
        // A view from the middle of a command has no legal moves, so it is never shown.
        const settled = batch.findLast((frame) => !frame.event?.more);
        const done = events.filter((event) => settled && event.seq <= settled.view.seq);
        events = events.slice(done.length);
        if (settled && done.length) listener.advance(settled.view, done);
        if (settled && hasEnded(settled.view)) return;
      }
    } catch (error) {
      const signedOut = token && error instanceof Problem && error.code === "bad_token";
      if (!isPassing(error) && !signedOut) throw error;
    }
    if (stop.aborted) return;
    listener.connection(false);
    await sleep(RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)]);
  }
}

/**
 * The messages of one connection, in the batches in which they arrive. A reset has no event.
 * @param {string} path
 * @param {string | null} token
 * @param {AbortSignal} stop
 * @returns {AsyncGenerator<{view: View, event?: GameEvent}[]>}
 */
async function* batches(path, token, stop) {
  const connection = new AbortController();
  const { signal } = connection;
  const hangUp = () => connection.abort();
  stop.addEventListener("abort", hangUp, { signal });
  addEventListener("online", hangUp, { signal });
  let watchdog = setTimeout(hangUp, SILENCE_MS);
  try {
    const { body } = await attempt(path, { signal, cache: "no-store" }, token);
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    while (true) {
      const chunk = await reader?.read().catch(() => null);
      if (!chunk || chunk.done || stop.aborted) return;
      clearTimeout(watchdog);
      watchdog = setTimeout(hangUp, SILENCE_MS);
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop() ?? "";
      yield lines
        .filter((line) => line.startsWith("data:"))
        .map((line) => JSON.parse(line.slice("data:".length)))
        .filter((message) => message.view);
    }
  } finally {
    clearTimeout(watchdog);
    hangUp();
  }
}
