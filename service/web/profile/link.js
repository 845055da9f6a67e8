/**
 * Ways to a player's profile.
 * @import { Summary } from "../api/types.js"
 */

import { rooted } from "../api/root.js";
import { h } from "../ui/dom.js";

/** @param {string} id */
export function profilePath(id) {
  return rooted(`/players/${id}`);
}

/**
 * @param {string} id
 * @param {string} name
 */
export function profileLink(id, name) {
  return h("a.profile-link", { key: id, href: profilePath(id) }, h("bdi", {}, name));
}

/**
 * A link for each account at a table.
 * @param {Summary} view
 */
export function profileLinks(view) {
  const accounts = view.seats.flatMap((seat) => seat.players).filter((player) => !player.bot);
  const links = accounts.map(({ id, label }) => profileLink(id, label));
  return links.length > 0 && h("p.profile-links.hint", {}, "Records:", links);
}
