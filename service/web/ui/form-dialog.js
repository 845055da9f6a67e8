/**
 * A form that stays open, with what was typed, while the server refuses it.
 * @import { Child } from "./dom.js"
 */

import { Problem } from "../api/http.js";
import { button } from "./controls.js";
import { dialog } from "./dialog.js";
import { h, region, render } from "./dom.js";

/**
 * @param {string} title
 * @param {(close: () => void) => Child} fields  It is called again after a refusal.
 * @param {string} action  What the button that submits it says.
 * @param {(typed: Record<string, string>) => Promise<unknown>} send
 * @returns {Promise<boolean>} whether it was accepted
 */
export async function submitForm(title, fields, action, send) {
  const place = region("");
  let accepted = false;
  /** @type {Promise<void> | null} */
  let sending = null;
  await dialog(title, (close) => {
    /** @param {HTMLFormElement} form */
    async function submit(form) {
      const typed = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
      try {
        await send(Object.fromEntries(typed));
        accepted = true;
        close();
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        show(error.message);
      } finally {
        sending = null;
      }
    }
    /** @param {SubmitEvent & {target: HTMLFormElement}} event */
    function onsubmit(event) {
      event.preventDefault();
      sending ??= submit(event.target);
    }
    function show(refusal = "") {
      const buttons = [button("Cancel", close), h("button.button.primary", {}, action)];
      const warning = refusal && h("p.warning", { role: "alert" }, refusal);
      const actions = h("div.actions", {}, buttons);
      render(place, h("form.stack", { onsubmit }, fields(close), warning, actions));
    }
    show();
    return place;
  });
  await sending;
  return accepted;
}

/**
 * For a code, which a phone must neither correct nor suggest.
 * @param {string} label
 * @param {boolean} [autofocus]
 */
export function codeField(label, autofocus = true) {
  const plain = { autocomplete: "off", autocapitalize: "none", autocorrect: "off" };
  const props = { name: "code", required: true, maxlength: 200, spellcheck: "false", autofocus };
  return h("label.stack", { key: "code" }, label, h("input", { ...props, ...plain }));
}

/** @param {string} [value] */
export function nameField(value) {
  const props = { name: "name", maxlength: 40, required: true, autofocus: true, value };
  const input = h("input", { ...props, pattern: ".*\\S.*", autocomplete: "nickname" });
  return h("label.stack", {}, "Your name", input);
}
