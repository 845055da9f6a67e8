/**
 * The chat's panel and its button. The panel takes room beside the board, and never lies over it.
 * @import { Child } from "../ui/dom.js"
 * @import { ChatMessage } from "./conversation.js"
 * @import { Live } from "./live.js"
 */

import { Problem } from "../api/http.js";
import { me } from "../api/player.js";
import { recall, remember } from "../api/storage.js";
import { button, icon, tool } from "../ui/controls.js";
import { h, region, render } from "../ui/dom.js";
import { isPerson } from "../ui/seats.js";
import { authorOf, deleterOf, linesOf } from "./chat-lines.js";
import { Conversation } from "./conversation.js";
import { chime } from "./sound.js";

/** @type {Record<string, string[]>} */
const PHRASES = {
  lobby: ["Hello!", "Ready", "One moment", "Good luck!"],
  running: ["Nice!", "Oops", "One moment", "Thanks"],
  ended: ["Good game!", "Again?", "Well played", "Bye!"],
};
/** @type {Record<string, string>} */
const REFUSALS = {
  invalid_field: "That message has characters that cannot be sent.",
  rate_limited: "That is too many messages at once. Wait a moment.",
};
const LONGEST = 500;
const PREVIEW_MS = 6000;
const NEAR_THE_END_PX = 24;

export class Chat {
  #open = false;
  #live;
  #talk;
  #changed;
  #list = region("chat-log");
  /** @type {ChatMessage | null} */
  #latest = null;
  #previewTimer = 0;
  /** What the list was last drawn from, so that a move does not draw it again. */
  #drawn = /** @type {unknown[]} */ ([]);
  /** Whether the list keeps to its end, as it does unless its reader has scrolled back. */
  #follows = true;

  /**
   * @param {Live} live
   * @param {() => void} changed
   */
  constructor(live, changed) {
    this.#live = live;
    this.#changed = changed;
    this.#talk = new Conversation(live, (arrived) => this.#hear(arrived));
    const list = Object.assign(this.#list, { tabIndex: 0 });
    list.setAttribute("role", "log");
    list.setAttribute("aria-label", "Messages");
    list.onscroll = () => {
      this.#follows = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_THE_END_PX;
    };
    new ResizeObserver(() => this.#scroll()).observe(list);
    document.addEventListener("visibilitychange", () => this.#open && changed());
  }

  get isOpen() {
    return this.#open && this.#talk.available;
  }

  /** @returns {Child} A message that has just come, for the bar. */
  get preview() {
    const latest = this.#latest;
    const shown = latest && !this.isOpen && this.#talk.messages.includes(latest);
    return (
      shown &&
      h("span.said", {}, h("bdi", {}, authorOf(this.#live.view, latest)), `: ${latest.text}`)
    );
  }

  /** Call it before each drawing of the page. */
  update() {
    this.#talk.followSeat();
    if (!this.isOpen) return;
    if (!document.hidden) this.#talk.markRead();
    const { seats, host } = this.#live.view;
    const people = seats.map(({ players }) => players.map(({ label }) => label)).join();
    const sources = [this.#talk.messages, people, host, isMuted()];
    if (sources.every((each, index) => each === this.#drawn[index])) return;
    this.#drawn = sources;
    this.#list.setAttribute("aria-live", isMuted() ? "off" : "polite");
    render(
      this.#list,
      linesOf(this.#live.view, this.#talk.messages, (id) => this.#talk.delete(id)),
    );
    this.#scroll();
  }

  /** Among bots alone there is nobody to talk to. */
  opener() {
    const { seats, host, status } = this.#live.view;
    const people = seats.flatMap(({ players }) => players).filter(isPerson);
    const company = new Set([host, ...people.map(({ id }) => id)]).size > 1;
    const wanted = company || status === "lobby" || this.#talk.messages.length > 0;
    if (!this.#talk.available || !wanted) return null;
    const unread = isMuted() ? 0 : this.#talk.unread;
    const badge = unread > 0 && h("span.unread", {}, unread > 9 ? "9+" : unread);
    const label = unread ? `Chat, ${unread} unread` : "Chat";
    return button([icon("chat"), h("span.label", {}, "Chat"), badge], () => this.#toggle(), {
      ...{ key: "chat", class: "tool chat-opener", title: "Chat" },
      ...{ "aria-label": label, "aria-expanded": this.isOpen },
    });
  }

  /** @param {Child} status  Shown where the panel takes the bar's place. */
  panel(status) {
    const phase = this.#live.view.status;
    const running = phase === "playing" || phase === "break";
    const phrases = PHRASES[running ? "running" : phase === "lobby" ? phase : "ended"];
    const mute = () => {
      remember("chat.muted", !isMuted());
      this.#changed();
    };
    /** @param {KeyboardEvent} event */
    const onkeydown = (event) => {
      // The board's shortcuts would take the arrows, and Escape.
      event.stopPropagation();
      if (event.key === "Escape") this.#toggle();
    };
    return h(
      "aside.chat",
      { "aria-label": "Chat", class: running && "in-play", onkeydown },
      this.#list,
      h("h1.chat-status", {}, status),
      h(
        "form",
        { onsubmit: this.#submit },
        h("input", {
          ...{ name: "text", "aria-label": "Message", placeholder: "Message", maxlength: LONGEST },
          ...{ autocomplete: "off", enterkeyhint: "send" },
        }),
        h("button.button.primary", {}, "Send"),
        h(
          "div.phrases",
          { role: "group", "aria-label": "Phrases" },
          phrases.map((phrase) => button(phrase, () => this.#say(phrase))),
        ),
      ),
      h(
        "div.chat-tools",
        {},
        tool(isMuted() ? "muted" : "bell", "Mute", mute, { "aria-pressed": isMuted() }),
        tool("close", "Close the chat", () => this.#toggle()),
      ),
    );
  }

  /** The panel on a phone is too low for buttons beside the messages, so the menu offers this. */
  get deleter() {
    return deleterOf(this.#talk);
  }

  /** @param {ChatMessage} [arrived] */
  #hear(arrived) {
    if (arrived && arrived.player !== me()?.id && !isMuted()) {
      chime();
      this.#latest = arrived;
      clearTimeout(this.#previewTimer);
      this.#previewTimer = setTimeout(() => {
        this.#latest = null;
        this.#changed();
      }, PREVIEW_MS);
    }
    this.#changed();
  }

  /** @param {SubmitEvent & {target: HTMLFormElement}} event */
  #submit = async (event) => {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (event.target.elements.namedItem("text"));
    const text = input.value.replace(/\s+/g, " ").trim();
    input.value = "";
    if (!text) return;
    await this.#say(text).catch((error) => {
      input.value = `${text} ${input.value}`.trim();
      throw error;
    });
  };

  /** @param {string} text */
  async #say(text) {
    this.#follows = true;
    await this.#talk.say(text).catch((error) => {
      throw error.code in REFUSALS ? new Problem(0, { detail: REFUSALS[error.code] }) : error;
    });
  }

  #toggle() {
    const byKeyboard = document.activeElement?.matches(":focus-visible");
    this.#open = !this.#open;
    this.#latest = null;
    this.#follows = true;
    this.#changed();
    this.#scroll();
    // A phone's keyboard would cover the cards, so a tap does not call it up.
    const next = document.querySelector(this.#open ? ".chat input" : ".chat-opener");
    if (byKeyboard && next instanceof HTMLElement) next.focus();
  }

  #scroll() {
    if (this.#follows) this.#list.scrollTop = this.#list.scrollHeight;
  }
}

function isMuted() {
  return Boolean(recall("chat.muted"));
}
