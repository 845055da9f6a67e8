/**
 * The tab's one socket. While there is none, callers use HTTP, which can do all the same. A page
 * cannot tell a proxy that refuses sockets from a server that is down, so it goes on trying.
 */

import { sleep } from "./http.js";
import { me } from "./player.js";
import { Socket } from "./socket.js";

/** How long HTTP waits for a socket that is opening. Some proxies never answer an upgrade. */
const HEAD_START_MS = 1500;
const RETRY_MS = [5000, 15_000, 60_000, 300_000];
/** Some proxies let a socket open and then cut or stall it. After a few such, HTTP is better. */
const SHORT_LIFE_MS = 30_000;
const MOST_SHORT_LIVES = 3;

const changes = new EventTarget();
/** @type {Socket | null} */
let current = null;
/** @type {Promise<unknown>} */
let headStart = Promise.resolve();
let failures = 0;
let shortLives = 0;
let retry = 0;

/**
 * The socket, opened now if there is none, or null if HTTP must do.
 * @returns {Promise<Socket | null>}
 */
export async function openSocket() {
  if (shortLives < MOST_SHORT_LIVES) connect(HEAD_START_MS);
  return await currentSocket();
}

/**
 * The socket if there is one, or is about to be.
 * @returns {Promise<Socket | null>}
 */
export async function currentSocket() {
  await headStart;
  return current?.isReady && current.token === (me()?.token ?? null) ? current : null;
}

/**
 * Tells whoever has fallen back on HTTP that a socket has opened after all.
 * @param {() => void} listener
 * @param {AbortSignal} signal
 */
export function onSocket(listener, signal) {
  changes.addEventListener("ready", listener, { signal });
}

/** @param {number} headStartMs */
function connect(headStartMs) {
  const token = me()?.token ?? null;
  if (current && !current.closed.aborted && current.token === token) return;
  const old = current;
  current = null;
  old?.close();
  clearTimeout(retry);
  if (!navigator.onLine) return retryLater();
  try {
    current = new Socket(token);
  } catch {
    // A browser may forbid sockets outright.
    return;
  }
  headStart = Promise.race([current.settled, sleep(headStartMs)]);
  watch(current);
}

/** @param {Socket} socket */
function watch(socket) {
  /** @type {number | null} */
  let readyAt = null;
  void socket.settled.then(() => {
    if (!socket.isReady) return;
    readyAt = performance.now();
    changes.dispatchEvent(new Event("ready"));
  });
  socket.closed.addEventListener("abort", () => {
    if (socket !== current) return;
    if (readyAt !== null && navigator.onLine) {
      shortLives = performance.now() - readyAt < SHORT_LIFE_MS ? shortLives + 1 : 0;
      if (shortLives < MOST_SHORT_LIVES) failures = 0;
    }
    retryLater();
  });
}

function retryLater() {
  retry = setTimeout(() => connect(0), backoff(RETRY_MS, failures++));
}

/**
 * It is partly random, so that a restarted server does not meet all its clients at once.
 * @param {number[]} steps  In milliseconds. The last one repeats.
 * @param {number} failures
 */
export function backoff(steps, failures) {
  return steps[Math.min(failures, steps.length - 1)] * (0.75 + Math.random() / 2);
}
