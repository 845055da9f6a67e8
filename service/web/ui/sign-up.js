/** Becoming a player, which takes a name and nothing else. */

import { post } from "../api/http.js";
import { become, me } from "../api/player.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";

/** This browser's player, after asking for a name if it has none. Null if none was given. */
export async function requirePlayer() {
  return me() ?? (await signUp("It is shown to the others at the table."));
}

/** @param {string} note */
export async function signUp(note) {
  const props = { name: "name", maxlength: 40, required: true, autofocus: true };
  const input = h("input", { ...props, pattern: ".*\\S.*", autocomplete: "nickname" });
  const fields = [h("label.stack", {}, "Your name", input), h("p.hint", {}, note)];
  const answer = await ask("Who is playing?", fields, "Continue");
  if (!answer) return null;
  become(await post("/v1/players", { name: String(answer.get("name")).trim() }, null));
  return me();
}
