/**
 * Reads Server-Sent Events with `fetch`, because `EventSource` hides the heartbeats, and a phone's
 * connection often dies without a word.
 */

import { attempt } from "./http.js";
import { onSocket } from "./transport.js";

const SILENCE_MS = 25_000;

/** @typedef {{kind: string, data: any}} Message  One with no name is a `frame`. */

/**
 * The messages of one connection, in the batches in which they arrive. It ends when a socket opens,
 * or when the tab is hidden, because over HTTP/1.1 a browser has only six connections for a site.
 * @param {string} path
 * @param {string | null} token
 * @param {AbortSignal} stop
 * @returns {AsyncGenerator<Message[]>}
 */
export async function* eventStream(path, token, stop) {
  const connection = new AbortController();
  const { signal } = connection;
  const hangUp = () => connection.abort();
  stop.addEventListener("abort", hangUp, { signal });
  onSocket(hangUp, signal);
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
