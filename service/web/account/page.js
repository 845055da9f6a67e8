/**
 * `/account`: the name, the recovery code, the devices, and erasing.
 * @import { Child } from "../ui/dom.js"
 */

import { get, patch, remove } from "../api/http.js";
import { become, learnName, me } from "../api/player.js";
import { rooted } from "../api/root.js";
import { button, primary } from "../ui/controls.js";
import { h, render } from "../ui/dom.js";
import { codeField, nameField, submitForm } from "../ui/form-dialog.js";
import { openPreferences } from "../ui/preferences.js";
import { dayOf, devicesOf } from "./devices.js";
import { awaitsCode, makeCode, replaceCode, showCode, unsavedCode } from "./recovery.js";

/** @param {HTMLElement} root */
export async function open(root) {
  const refresh = () => open(root);
  const asked = me() && Promise.all([get("/v1/players/me"), get("/v1/players/me/tokens")]);
  const found = await asked?.catch((error) => (me() ? Promise.reject(error) : null));
  if (!found) return location.replace(rooted("/"));
  const [account, { tokens }] = found;
  const madeAt = account.recovery_created_at;
  learnName(account);
  render(
    root,
    h(
      "div.account.felt",
      {},
      h(
        "header",
        {},
        h("h1", {}, "Your account"),
        h("a.button", { href: rooted("/") }, "All games"),
      ),
      h(
        "main.stack",
        {},
        section(
          h("bdi", {}, account.name),
          h(
            "div.account-row",
            {},
            button("Change name", () => rename(account.name).then(refresh)),
            h("a.button", { href: rooted(`/players/${account.id}`) }, "Your record"),
            button("Cards and sound", openPreferences),
          ),
        ),
        section("Recovery code", recoveryOf(madeAt, refresh)),
        section("Devices", devicesOf(tokens, Boolean(madeAt), refresh)),
        section(
          "Leaving",
          button("Erase my account", () => erase(Boolean(madeAt))),
        ),
      ),
    ),
  );
}

/**
 * @param {Child} title
 * @param {Child} content
 */
function section(title, content) {
  return h("section.panel.stack", {}, h("h2", {}, title), content);
}

/**
 * @param {string | null} madeAt
 * @param {() => Promise<void>} refresh
 */
function recoveryOf(madeAt, refresh) {
  if (!madeAt) {
    return [
      h("p", {}, "You have none. If your browser forgets you, only a code gets you back in."),
      primary("Get a recovery code", () => makeCode().then(refresh)),
    ];
  }
  const unsaved = unsavedCode(madeAt);
  return [
    h("p", {}, `Your code was made on ${dayOf(madeAt)}. It signs you in from the home page.`),
    unsaved && primary("Show it, to save it", () => showCode(unsaved).then(refresh)),
    awaitsCode() && primary("Show it, to save it", () => makeCode().finally(refresh)),
    button("Replace the code", () => replaceCode().then(refresh)),
  ];
}

/** @param {string} present */
function rename(present) {
  const note = "Tables where you have already sat down keep your old name.";
  const fields = () => [nameField(present), h("p.hint", {}, note)];
  return submitForm("Change name", fields, "Save", ({ name }) => patch("/v1/players/me", { name }));
}

/** @param {boolean} hasCode */
async function erase(hasCode) {
  const fields = () => [
    h("p", {}, "Your chat, your record and your place in clubs go with it. This cannot be undone."),
    h("p.hint", {}, "The replays of your games stay, with the name that you had in them."),
    hasCode && codeField("Your recovery code"),
  ];
  /** @param {Record<string, string>} typed */
  const send = (typed) => remove("/v1/players/me", typed);
  if (await submitForm("Erase your account?", fields, "Erase for good", send)) become(null);
  if (!me()) location.assign(rooted("/"));
}
