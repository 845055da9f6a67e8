/**
 * The recovery code: making it, showing it to be kept, and offering it after a first game.
 * @import { View } from "../api/types.js"
 */

import { get, isPassing, post } from "../api/http.js";
import { me } from "../api/player.js";
import { randomText } from "../api/random.js";
import { recall, remember } from "../api/storage.js";
import { button, copySelected, primary } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { h, region, render } from "../ui/dom.js";
import { codeField, submitForm } from "../ui/form-dialog.js";
import { linkTo } from "../ui/fragment.js";

const PATH = "/v1/players/me/recovery";

/** @type {HTMLElement | undefined} */
let offer;

/** The request's key is kept until its answer comes, since only that key can get the code again. */
export async function makeCode() {
  const key = recall("recovery-key") ?? randomText();
  remember("recovery-key", key);
  const { code } = await post(PATH, {}, undefined, undefined, key).catch((error) => {
    if (!isPassing(error)) remember("recovery-key", null);
    throw error;
  });
  remember("recovery-key", null);
  await showNew(code);
}

/** Whether the server may have made a code that never arrived. */
export function awaitsCode() {
  return recall("recovery-key") !== null;
}

export async function replaceCode() {
  let made = "";
  const fields = () => [
    codeField("Your present recovery code"),
    h("p.hint", {}, "It stops working. If it is lost, whoever runs the server can issue another."),
  ];
  await submitForm("Replace the recovery code", fields, "Replace", async ({ code }) => {
    made = (await post(PATH, { code })).code;
  });
  if (made) await showNew(made);
}

/**
 * The server shows a code once, and it takes the code to replace it. So a stray tap must not lose
 * it: this browser holds on to it until the player says that it is saved.
 * @param {string} code
 */
async function showNew(code) {
  const account = await get("/v1/players/me").catch(() => null);
  remember("unsaved-code", { code, createdAt: account?.recovery_created_at });
  await showCode(code);
}

/**
 * @param {string | null} createdAt  That of the account's present code.
 * @returns {string | null}
 */
export function unsavedCode(createdAt) {
  const kept = recall("unsaved-code");
  return kept && (kept.createdAt ?? createdAt) === createdAt ? kept.code : null;
}

/** @param {string} code */
export function showCode(code) {
  /** @param {{currentTarget: HTMLElement}} event */
  function copy({ currentTarget: element }) {
    const text = element.closest(".recovery-sheet")?.querySelector("code");
    if (text) getSelection()?.selectAllChildren(text);
    return copySelected(code, element);
  }
  return dialog("Your recovery code", (close) => {
    function saved() {
      remember("unsaved-code", null);
      close();
    }
    return h(
      "div.stack.recovery-sheet",
      {},
      h("code", { translate: "no" }, code),
      h("p", {}, "It signs you in as ", h("bdi", {}, me()?.name), ` at ${linkTo("/", {})}`),
      h(
        "p",
        {},
        "Keep it somewhere other than this device, and to yourself: anyone who has it can be you.",
      ),
      h(
        "div.actions",
        {},
        h("button.button", { type: "button", onclick: copy }, "Copy"),
        button("Print", () => print()),
        primary("I have saved it", saved),
      ),
    );
  });
}

/**
 * Empty, except at the first game that this browser sees its player finish with no code.
 * @param {View} view
 */
export function recoveryOffer(view) {
  const id = me()?.id;
  if (view.status !== "finished" || view.you === null || !id) return null;
  if (!offer && recall("recovery-offered") !== id) {
    offer = region("recovery-offer");
    fill(offer, id);
  }
  return offer;
}

/**
 * @param {HTMLElement} place
 * @param {string} id
 */
async function fill(place, id) {
  const account = await get("/v1/players/me").catch(() => null);
  if (!account) return;
  remember("recovery-offered", id);
  if (account.recovery_created_at) return;
  async function accept() {
    await makeCode();
    render(place);
  }
  render(
    place,
    h("p", {}, "If your browser forgets you, a code gets you back in."),
    button("Get a recovery code", accept),
  );
}
