/**
 * A game's past. Its events are small and are all read at once. Its frames each hold a whole view,
 * so they are read a page at a time, as they are needed.
 * @import { Frame, GameEvent } from "../api/types.js"
 */

import { get, isPassing, sleep } from "../api/http.js";

const PAGE = 100;
const PAGES_KEPT = 40;
const RETRY_MS = 1000;

/**
 * Reads again for as long as the server is out of reach and the answer is wanted. The past does
 * not change, so a late answer is as good as a prompt one.
 * @template T
 * @param {() => Promise<T>} read
 * @param {() => boolean} isWanted
 * @returns {Promise<T | null>}
 */
export async function patiently(read, isWanted) {
  while (isWanted()) {
    try {
      return await read();
    } catch (error) {
      if (!isPassing(error)) throw error;
      await sleep(RETRY_MS);
    }
  }
  return null;
}

/**
 * @param {string} path
 * @param {number} head
 * @returns {Promise<GameEvent[]>}
 */
export async function readEvents(path, head) {
  const events = [];
  while (events.length < head) {
    const page = await get(`${path}/events?after=${events.length}`);
    if (!page.events.length) break;
    events.push(...page.events);
  }
  return events;
}

export class Frames {
  /** @type {Map<string, Promise<Frame[]>>} */
  #pages = new Map();

  /** @param {string} path */
  constructor(path) {
    this.path = path;
  }

  /**
   * @param {number} first
   * @param {number} last
   * @param {string} seat  Empty for every card.
   */
  async between(first, last, seat) {
    const pages = [];
    for (let n = Math.floor((Math.max(first, 1) - 1) / PAGE); n * PAGE < last; n++) {
      pages.push(this.#page(`after=${n * PAGE}&limit=${PAGE}${seat && `&seat=${seat}`}`));
    }
    return (await Promise.all(pages)).flat().filter(({ seq }) => first <= seq && seq <= last);
  }

  /** @param {string} query */
  #page(query) {
    const page =
      this.#pages.get(query) ?? get(`${this.path}/replay?text=true&${query}`).then((p) => p.frames);
    this.#pages.delete(query);
    this.#pages.set(query, page);
    page.catch(() => this.#pages.delete(query));
    for (const old of [...this.#pages.keys()].slice(0, -PAGES_KEPT)) this.#pages.delete(old);
    return page;
  }
}
