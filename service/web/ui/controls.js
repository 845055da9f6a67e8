/**
 * Buttons, icons and the other small parts that every page uses.
 * @import { Child, Props } from "./dom.js"
 */

import { h } from "./dom.js";

const ICONS = {
  back: "M15 5l-7 7 7 7",
  bell: "M5 17h14l-2-3v-4a5 5 0 00-10 0v4zM10 20h4",
  bin: "M5 7h14M10 4h4M7 7l1 13h8l1-13",
  bot: "M5 8h14v11H5zM12 8V4M9.5 12v2M14.5 12v2M2 12v3M22 12v3",
  hint: "M9 17v-2a6 6 0 116 0v2zM10 20h4",
  chat: "M4 5h16v11h-9l-4 4v-4H4z",
  muted: "M5 17h14l-2-3v-4a5 5 0 00-10 0v4zM10 20h4M4 4l16 16",
  next: "M9 5l7 7-7 7",
  first: "M7 5v14M18 5l-7 7 7 7",
  last: "M17 5v14M6 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  pause: "M9 5v14M15 5v14",
  play: "M8 5l11 7-11 7z",
  rules: "M12 7c-2-2-5-2-8-2v13c3 0 6 0 8 2 2-2 5-2 8-2V5c-3 0-6 0-8 2v13",
  scores: "M5 4h14v16H5zM5 9h14M12 4v16",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 010 10h-4",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return h(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: ICONS[name] }),
  );
}

/**
 * While the promise that `act` returns is pending, further clicks do nothing.
 * @param {Child} label
 * @param {() => unknown} act
 * @param {Props} [props]
 */
export function button(label, act, props = {}) {
  /** @param {MouseEvent & {currentTarget: HTMLElement}} event */
  async function onclick({ currentTarget: element, detail: byPointer }) {
    // A button that kept the focus after a click would take the space bar from the game.
    if (byPointer) element.blur();
    if (element.hasAttribute("aria-busy")) return;
    element.setAttribute("aria-busy", "true");
    try {
      await act();
    } finally {
      element.removeAttribute("aria-busy");
    }
  }
  const key = typeof label === "string" ? label : props["aria-label"];
  return h("button.button", { type: "button", key, onclick, ...props }, label);
}

/**
 * @param {Child} label
 * @param {() => unknown} act
 * @param {Props} [props]
 */
export function primary(label, act, props = {}) {
  return button(label, act, { class: "primary", ...props });
}

/**
 * An icon, with its label where there is room for one.
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => unknown} act
 * @param {Props} [props]
 */
export function tool(name, label, act, props = {}) {
  const content = [icon(name), h("span.label", {}, label)];
  return button(content, act, { class: "tool", "aria-label": label, title: label, ...props });
}

/**
 * @param {string} label
 * @param {[value: string, text: string][]} choices
 * @param {string} value
 * @param {(value: string) => unknown} choose
 */
export function select(label, choices, value, choose) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = (event) => choose(event.target.value);
  const options = choices.map(([each, text]) => h("option", { value: each }, text));
  return h("select", { "aria-label": label, value, onchange }, options);
}

/**
 * @param {string} text  It must be selected on the page too.
 * @param {HTMLElement} element  The button, which then says that it worked.
 */
export async function copySelected(text, element) {
  // `navigator.clipboard` is missing on plain HTTP, where the older way still works.
  const copied = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  if (copied || document.execCommand("copy")) element.textContent = "Copied";
}

/**
 * A link to hand on, and a button that copies it.
 * @param {string} label
 * @param {string} url
 * @param {string} gives  What anyone who has the link can do.
 */
export function shareable(label, url, gives = "Anyone with this link can watch.") {
  /** @param {{currentTarget: HTMLElement}} event */
  async function onclick({ currentTarget: element }) {
    element.parentElement?.querySelector("input")?.select();
    await copySelected(url, element);
  }
  const local = /^(localhost|127\..*|\[::1\]|0\.0\.0\.0)$/.test(location.hostname);
  return [
    h("p", {}, gives),
    h(
      "div.shareable",
      {},
      h("input", { readonly: true, value: url, "aria-label": label }),
      h("button.button", { type: "button", onclick }, "Copy"),
    ),
    local &&
      h(
        "p.hint",
        {},
        "This link works only on this computer. For phones, start the server with ",
        h("code", {}, "--lan"),
        " and play at the network address that it prints.",
      ),
  ];
}
