/**
 * What this player's clubs mean in a lobby: a seat with no link, and members to invite.
 * @import { Club, ClubMember } from "../api/types.js"
 * @import { Live } from "./live.js"
 */

import { post, remove } from "../api/http.js";
import { me } from "../api/player.js";
import { rooted } from "../api/root.js";
import { myClubs } from "../club/list.js";
import { button, tool } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { h, region, render } from "../ui/dom.js";

/** @type {Club[] | undefined} */
let clubs;

/**
 * Empty until they have been read, and the lobby is then drawn again.
 * @param {Live} live
 */
function clubsAt(live) {
  if (!clubs && me() && !live.key) {
    clubs = [];
    myClubs().then((found) => {
      clubs = found;
      if (found.length) live.changed(null);
    });
  }
  return clubs ?? [];
}

/**
 * The table's club, for its members.
 * @param {Live} live
 */
export function ownClub(live) {
  return live.view.club ? clubsAt(live).find(({ id }) => id === live.view.club) : undefined;
}

/** @param {Live} live */
export function clubLink(live) {
  const club = ownClub(live);
  const href = rooted(`/clubs/${club?.id}`);
  return club && h("a.club-link", { href }, h("bdi", {}, club.name));
}

/** @param {Live} live */
export function isInvited({ view }) {
  return view.invitations.some(({ player }) => player === me()?.id);
}

/**
 * Rows for the list of seats.
 * @param {Live} live
 * @param {boolean} hosting
 */
export function invitedRows(live, hosting) {
  return live.view.invitations.map(({ player, name }) => {
    const end = () => live.accept(remove(`${live.path}/invitations/${player}`));
    return h(
      "li.free",
      { key: `invited ${player}` },
      h("bdi", {}, name),
      h("span.tag", {}, "invited"),
      hosting && tool("close", `Withdraw the invitation to ${name}`, end),
      !live.key && player === me()?.id && button("Decline", end),
    );
  });
}

/**
 * For the host.
 * @param {Live} live
 */
export function inviteButton(live) {
  return clubsAt(live).length > 0 && button("Invite club members", () => offerMembers(live));
}

/** @param {Live} live */
async function offerMembers(live) {
  clubs = await myClubs();
  const place = region("stack");

  /** @param {ClubMember[]} members */
  async function invite(members) {
    try {
      for (const { id } of members)
        await live.accept(post(`${live.path}/invitations`, { player: id }));
    } finally {
      draw();
    }
  }

  /** @param {ClubMember} member */
  function stateOf({ id }) {
    const { seats, invitations } = live.view;
    if (seats.some(({ players }) => players.some((each) => each.id === id))) return "seated";
    return invitations.some(({ player }) => player === id) && "invited";
  }

  /** @param {Club} club */
  function listOf(club) {
    const others = club.members.filter(({ id }) => id !== me()?.id);
    const absent = others.filter((member) => !stateOf(member));
    const rows = others.map((member) =>
      h(
        "li",
        { key: member.id },
        h("bdi", {}, member.label),
        stateOf(member)
          ? h("span.tag", {}, stateOf(member))
          : button("Invite", () => invite([member]), { "aria-label": `Invite ${member.label}` }),
      ),
    );
    return h(
      "div.stack",
      { key: club.id },
      h("h3", {}, h("bdi", {}, club.name)),
      rows.length ? h("ul.places", {}, rows) : h("p.hint", {}, "Nobody else has joined yet."),
      absent.length > 1 && button("Invite them all", () => invite(absent)),
    );
  }

  function draw() {
    const own = ownClub(live);
    const ordered = [...(own ? [own] : []), ...clubsAt(live).filter((club) => club !== own)];
    const note = "They are told on any page of this site, and need no link.";
    render(place, h("p.hint", {}, note), ordered.map(listOf));
  }

  draw();
  dialog("Invite club members", () => place);
}
