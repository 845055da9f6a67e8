/**
 * My clubs, on the home page.
 * @import { Club } from "../api/types.js"
 */

import { get, post } from "../api/http.js";
import { me } from "../api/player.js";
import { rooted } from "../api/root.js";
import { button } from "../ui/controls.js";
import { h, render } from "../ui/dom.js";
import { submitForm } from "../ui/form-dialog.js";
import { requirePlayer } from "../ui/sign-up.js";
import { counted } from "../ui/words.js";

/**
 * None for a visitor, or if they cannot be read: every page that shows them works without.
 * @returns {Promise<Club[]>}
 */
export async function myClubs() {
  return (me() && (await get("/v1/players/me/clubs").catch(() => null))?.clubs) ?? [];
}

/** @param {HTMLElement} place */
export async function showClubs(place) {
  const rows = (await myClubs()).map(({ id, name, members }) =>
    h(
      "li",
      { key: id },
      h(
        "a",
        { href: rooted(`/clubs/${id}`) },
        h("strong", {}, h("bdi", {}, name)),
        h("small", {}, counted(members.length, "member")),
      ),
    ),
  );
  render(
    place,
    h("h2", {}, "My clubs"),
    rows.length
      ? h("ul.my-clubs", { "aria-label": "My clubs" }, rows)
      : h("p.hint", {}, "A club keeps a group’s house rules, tables and standings."),
    button("New club", newClub),
  );
}

/** @param {string} [value] */
export function clubNameField(value) {
  const props = { name: "name", maxlength: 60, required: true, autofocus: true, value };
  const input = h("input", { ...props, pattern: ".*\\S.*", autocomplete: "off" });
  return h("label.stack", {}, "Name of the club", input);
}

async function newClub() {
  if (!(await requirePlayer())) return;
  await submitForm(
    "New club",
    () => clubNameField(),
    "Make the club",
    async ({ name }) => {
      const { id } = await post("/v1/clubs", { name });
      location.assign(rooted(`/clubs/${id}`));
    },
  );
}
