/**
 * A table's chat as this browser knows it, and how much of it was read.
 * @import { Live } from "./live.js"
 */

import { get, post, remove } from "../api/http.js";
import { me } from "../api/player.js";
import { recall, remember } from "../api/storage.js";

/** @typedef {{id: string, at: string, player: string, name: string, text: string}} ChatMessage */

/** As many as the server keeps. */
const KEPT = 200;
const TABLES_REMEMBERED = 50;

export class Conversation {
  /** @type {ChatMessage[]} Oldest first. */
  messages = [];
  /** @type {Set<string>} An answer that was under way may still hold one of these. */
  #deleted = new Set();
  #admitted = false;

  /**
   * @param {Live} live
   * @param {(arrived?: ChatMessage) => void} changed
   */
  constructor(live, changed) {
    this.live = live;
    this.changed = changed;
    this.path = `${live.path}/chat`;
    live.onBeside("chat", (message) => this.#add(message));
    live.onBeside("chat_deleted", ({ message }) => this.#drop(message));
    live.onBeside("connected", () => void this.#load());
  }

  /** Whether this browser may chat at the table now. */
  get available() {
    const { key, view } = this.live;
    return !key && view.options.chat === true && (view.you !== null || view.host === me()?.id);
  }

  get unread() {
    const readAt = recall("chat.read")?.[this.live.view.id] ?? "";
    return this.messages.filter(({ at, player }) => at > readAt && player !== me()?.id).length;
  }

  /** Call it with each view, since a seat gives the chat and takes it away. */
  followSeat() {
    if (this.#admitted === this.available) return;
    this.#admitted = this.available;
    this.messages = [];
    void this.#load();
  }

  markRead() {
    if (!this.unread) return;
    const { id } = this.live.view;
    const others = Object.entries(recall("chat.read") ?? {}).filter(([game]) => game !== id);
    const read = [...others, [id, this.messages.at(-1)?.at]];
    remember("chat.read", Object.fromEntries(read.slice(-TABLES_REMEMBERED)));
  }

  /** @param {string} text */
  async say(text) {
    this.#add(await post(this.path, { text }));
  }

  /** @param {string} id */
  async delete(id) {
    await remove(`${this.path}/${id}`).catch((error) => {
      if (error.code !== "no_such_message") throw error;
    });
    this.#drop(id);
  }

  async #load() {
    if (!this.available) return;
    const before = new Set(this.messages);
    // After a failure, the next connection tries again.
    const answer = await get(this.path).catch(() => null);
    if (!answer || !this.available) return;
    this.#keep([...answer.messages, ...this.messages.filter((each) => !before.has(each))]);
    this.changed();
  }

  /** @param {ChatMessage} message */
  #add(message) {
    if (this.messages.some(({ id }) => id === message.id)) return;
    this.#keep([...this.messages, message]);
    this.changed(message);
  }

  /** @param {string} id */
  #drop(id) {
    this.#deleted.add(id);
    this.#keep(this.messages);
    this.changed();
  }

  /** @param {ChatMessage[]} messages */
  #keep(messages) {
    this.messages = [...new Map(messages.map((each) => [each.id, each])).values()]
      .filter(({ id }) => !this.#deleted.has(id))
      .sort((a, b) => Date.parse(a.at) - Date.parse(b.at))
      .slice(-KEPT);
  }
}
