/** Requests to the API. One that is lost or finds the server busy is sent again, to one effect. */

import { learnTime } from "./clock.js";
import { loseToken, me } from "./player.js";
import { randomText } from "./random.js";
import { rooted } from "./root.js";
import { inPlainWords } from "./wording.js";

/** @typedef {{retryMs: number[], timeoutMs: number}} Persistence */

/** @type {Persistence} */
const PATIENT = { retryMs: [200, 600, 1500, 3000], timeoutMs: 20_000 };
/** @type {Persistence} A move that lands much later would be a move that nobody meant. */
export const BRIEF = { retryMs: [150, 400], timeoutMs: 5000 };

/** A refusal, or with status 0 no answer at all. Its message is fit to show to a player. */
export class Problem extends Error {
  name = "Problem";

  /**
   * @param {number} status
   * @param {{code?: string, detail?: string, field?: string}} document
   */
  constructor(status, document) {
    super(inPlainWords(status, document));
    this.status = status;
    this.code = document.code;
    this.field = document.field;
  }
}

/**
 * One attempt, which resolves only to a successful answer.
 * @param {string} path
 * @param {RequestInit} init
 * @param {string | null} token
 * @returns {Promise<Response>}
 */
export async function attempt(path, init, token) {
  const headers = new Headers(init.headers);
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const response = await fetch(rooted(path), { ...init, headers }).catch(unreachable);
  learnTime(response.headers.get("Server-Time"));
  if (response.ok) return response;
  const problem = new Problem(response.status, await response.json().catch(() => ({})));
  // A token that was revoked or has expired would spoil even the requests that need none. Any
  // other 401 is a proxy's, and a token that is forgotten cannot be recovered.
  if (problem.code === "bad_token" && token && token === me()?.token) loseToken();
  throw problem;
}

/**
 * Whether the same request could succeed later.
 * @param {unknown} error
 */
export function isPassing(error) {
  return error instanceof Problem && [0, 429, 502, 503, 504].includes(error.status);
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

export function cannotReach() {
  return new Problem(0, { detail: "The server cannot be reached. Check your connection." });
}

/** @returns {never} */
function unreachable() {
  throw cannotReach();
}

/**
 * @param {string} path
 * @param {RequestInit} init
 * @param {string | null} token
 * @param {Persistence} [persistence]
 * @returns {Promise<any>}
 */
async function request(path, init, token, { retryMs, timeoutMs } = PATIENT) {
  for (let tries = 0; ; tries++) {
    try {
      const signal = AbortSignal.timeout(timeoutMs);
      const response = await attempt(path, { ...init, signal }, token);
      return response.status === 204 ? null : await response.json().catch(unreachable);
    } catch (error) {
      if (!isPassing(error) || tries === retryMs.length) throw error;
      await sleep(retryMs[tries]);
    }
  }
}

/**
 * @param {string} path
 * @param {string | null} [token]
 * @returns {Promise<any>}
 */
export function get(path, token = me()?.token ?? null) {
  return request(path, {}, token).catch((error) => {
    const forgotten = error.status === 401 && token && !me();
    return forgotten && !path.startsWith("/v1/players") ? get(path) : Promise.reject(error);
  });
}

/**
 * @param {string} path
 * @param {object} [body]
 * @param {string | null} [token]
 * @param {Persistence} [persistence]
 * @param {string} [key]
 */
export function post(
  path,
  body = {},
  token = me()?.token ?? null,
  persistence = PATIENT,
  key = randomText(),
) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
  return request(path, { method: "POST", headers, body: JSON.stringify(body) }, token, persistence);
}

/**
 * It only sets fields, so it is safe to repeat with no key.
 * @param {string} path
 * @param {object} body
 */
export function patch(path, body) {
  return request(path, { method: "PATCH", body: JSON.stringify(body) }, me()?.token ?? null);
}

/**
 * @param {string} path
 * @param {object} [body]
 */
export function remove(path, body) {
  const init = { method: "DELETE", body: body && JSON.stringify(body) };
  return request(path, init, me()?.token ?? null);
}
