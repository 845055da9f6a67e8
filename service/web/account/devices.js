/** The account page's list of devices, each of which is a token. */

import { remove } from "../api/http.js";
import { become } from "../api/player.js";
import { rooted } from "../api/root.js";
import { button } from "../ui/controls.js";
import { offerDeviceLink } from "../ui/devices.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { capitalised } from "../ui/words.js";

/**
 * @typedef {{id: string, created_at: string, current: boolean, label: string | null,
 *   scope: "read" | "play" | "full"}} Token
 */

const LIMITS = { read: "can only watch", play: "can only play", full: "" };

/** @param {string} time */
export function dayOf(time) {
  return new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });
}

/**
 * @param {Token[]} tokens
 * @param {boolean} hasCode
 * @param {() => Promise<void>} refresh
 */
export function devicesOf(tokens, hasCode, refresh) {
  async function add() {
    const props = { name: "label", maxlength: 60, placeholder: "Tablet", autofocus: true };
    const field = h("label.stack", {}, "What to call it", h("input", props));
    const answer = await ask("Add a device", field, "Make its link");
    if (!answer) return;
    await offerDeviceLink(String(answer.get("label")).trim(), "/");
    await refresh();
  }

  /** @param {Token} token */
  async function signOut(token) {
    const last = !tokens.some((other) => other !== token && other.scope === "full");
    const after = !token.current
      ? "It can no longer be you, and the links that it made for broadcasts end."
      : hasCode || !last
        ? "To come back, use your recovery code or a link from another device."
        : "You have no recovery code and no other device, so you would lose this player for good.";
    if (!(await ask(`Sign out ${nameOf(token)}?`, h("p", {}, after), "Sign out"))) return;
    await remove(`/v1/players/me/tokens/${token.id}`).catch((error) => {
      if (!["no_such_token", "bad_token"].includes(error.code)) throw error;
    });
    if (!token.current) return refresh();
    become(null);
    location.assign(rooted("/"));
  }

  const rows = tokens.map((token) => {
    const facts = [token.current && "This device", `added ${dayOf(token.created_at)}`];
    const about = [...facts, LIMITS[token.scope]].filter(Boolean).join(", ");
    return h(
      "li",
      { key: token.id },
      h(
        "span",
        {},
        h("bdi", {}, token.label ?? "Unnamed device"),
        h("small", {}, capitalised(about)),
      ),
      button("Sign out", () => signOut(token), { "aria-label": `Sign out ${nameOf(token)}` }),
    );
  });
  return [h("ul.account-devices", {}, rows), button("Add a device", add)];
}

/** @param {Token} token */
function nameOf(token) {
  return token.current ? "this device" : (token.label ?? "the unnamed device");
}
