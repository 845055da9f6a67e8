/** How this browser likes its table. */

import { recall, remember } from "../api/storage.js";
import { alertSwitch } from "../notices/alerts.js";
import { dialog } from "./dialog.js";
import { h } from "./dom.js";

const CHOICES = {
  fourColour: ["Four-colour deck", "Each suit has a colour of its own."],
  sound: ["Sound", "A note for your turn, a card and the end of a round."],
};

/** @param {keyof typeof CHOICES} name */
export function prefers(name) {
  return Boolean(recall(`prefers.${name}`));
}

export function applyPreferences() {
  document.documentElement.toggleAttribute("data-four-colour", prefers("fourColour"));
}

export function openPreferences() {
  const names = /** @type {(keyof typeof CHOICES)[]} */ (Object.keys(CHOICES));
  const fields = names.map((name) => {
    const [label, help] = CHOICES[name];
    /** @param {{target: HTMLInputElement}} event */
    function onchange({ target }) {
      remember(`prefers.${name}`, target.checked);
      applyPreferences();
    }
    const input = h("input", { type: "checkbox", checked: prefers(name), onchange });
    return h("label", {}, h("span", {}, label, h("small", {}, help)), input);
  });
  return dialog("Cards and sound", () => h("div.table-form", {}, fields, alertSwitch()));
}
