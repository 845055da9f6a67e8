/** Carrying a player, and so their seats, to another device. */

import { get, Problem, post } from "../api/http.js";
import { become, me } from "../api/player.js";
import { currentPath } from "../api/root.js";
import { shareable } from "./controls.js";
import { ask, dialog } from "./dialog.js";
import { h } from "./dom.js";
import { fromFragment, linkTo, setFragment } from "./fragment.js";
import { toast } from "./toast.js";

/** @type {[RegExp, string][]} The first that fits counts, since each browser claims to be others. */
const BROWSERS = [
  [/Edg/, "Edge"],
  [/Samsung/, "Samsung Internet"],
  [/Firefox|FxiOS/, "Firefox"],
  [/Chrom|CriOS/, "Chrome"],
  [/Safari/, "Safari"],
];
const SYSTEMS = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"];

/** What the list of devices calls this one. */
export function thisDevice() {
  const agent = navigator.userAgent;
  const browser = BROWSERS.find(([pattern]) => pattern.test(agent))?.[1] ?? "A browser";
  const system = SYSTEMS.find((name) => agent.includes(name));
  return system ? `${browser} on ${system}` : browser;
}

export async function offerDeviceLink(label = "", path = currentPath()) {
  const body = { label: label || `Link from ${thisDevice()}` };
  const { token } = await post("/v1/players/me/tokens", body);
  const gives =
    "Anyone with this link can be you, see your cards and play your games. Keep it to yourself.";
  dialog("Link to be me", () =>
    shareable("Link for your other device", linkTo(path, { token }), gives),
  );
}

export async function acceptDeviceLink() {
  const token = fromFragment("token");
  if (!token) return;
  setFragment({});
  const current = me();
  try {
    const { id, name } = await get("/v1/players/me", token);
    if (current && current.id !== id) {
      const warning = `This browser plays as ${current.name} now, and would lose those seats.`;
      if (!(await ask(`Play as ${name}?`, h("p", {}, warning), "Switch"))) return;
    }
    become({ id, name, token });
  } catch (error) {
    if (!(error instanceof Problem && [401, 403].includes(error.status))) throw error;
    const gone = "That link no longer works. Make a new one on your other device.";
    toast(error.status === 401 ? gone : error.message);
  }
}
