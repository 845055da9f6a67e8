/** Carrying a player, and so their seats, to another device. */

import { get, Problem, post } from "../api/http.js";
import { become, me } from "../api/player.js";
import { currentPath } from "../api/root.js";
import { shareable } from "./controls.js";
import { ask, dialog } from "./dialog.js";
import { h } from "./dom.js";
import { fromFragment, linkTo, setFragment } from "./fragment.js";
import { toast } from "./toast.js";

export async function offerDeviceLink() {
  const { token } = await post("/v1/players/me/tokens");
  const gives =
    "Anyone with this link can be you, see your cards and play your games. Keep it to yourself.";
  dialog("Link to be me", () =>
    shareable("Link for your other device", linkTo(currentPath(), { token }), gives),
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
    if (!(error instanceof Problem && error.status === 401)) throw error;
    toast("That link no longer works. Make a new one on your other device.");
  }
}
