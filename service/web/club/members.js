/**
 * A club's members, and what its owner and each of them can do.
 * @import { Club, ClubMember } from "../api/types.js"
 * @import { ClubPage } from "./page.js"
 */

import { Problem, patch, remove } from "../api/http.js";
import { me } from "../api/player.js";
import { rooted } from "../api/root.js";
import { button, primary, shareable, tool } from "../ui/controls.js";
import { ask, dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { submitForm } from "../ui/form-dialog.js";
import { invitingLinkTo } from "../ui/fragment.js";
import { qrCode } from "../ui/qr.js";
import { clubNameField } from "./list.js";

/** @param {Club} club */
export function offerInvite({ id, invite }) {
  const link = invitingLinkTo(`/clubs/${id}`, { invite: invite ?? "" });
  const gives = "Anyone with this link or code can join, until you next remove a member.";
  dialog("Invite to the club", () =>
    h(
      "div.stack",
      {},
      qrCode("The link as a QR code", link),
      shareable("Link to join", link, gives),
    ),
  );
}

/** @param {ClubPage} page */
export function membersOf(page) {
  const { club, owning } = page;
  const rows = club.members.map((member) => {
    const own = member.id === me()?.id;
    return h(
      "li",
      { key: member.id },
      h("a", { href: rooted(`/players/${member.id}`) }, h("bdi", {}, member.label)),
      own && h("span.tag", {}, "you"),
      member.id === club.owner && h("span.tag", {}, "owner"),
      owning && !own && tool("menu", `Manage ${member.label}`, () => manage(page, member)),
    );
  });
  return [
    h("ul.club-members", {}, rows),
    owning && rows.length === 1 && primary("Invite the others", () => offerInvite(club)),
  ];
}

/** @param {ClubPage} page */
export function ownActions({ club, path, owning, refresh }) {
  async function rename() {
    const fields = () => clubNameField(club.name);
    if (await submitForm("Rename the club", fields, "Rename", (name) => patch(path, name))) {
      await refresh();
    }
  }
  async function leave() {
    const text = "Coming back takes the club’s link. Your results stay in its standings.";
    if (!(await ask("Leave the club?", h("p", {}, text), "Leave"))) return;
    await removeOnce(`${path}/members/${me()?.id}`);
    location.assign(rooted("/"));
  }
  async function close() {
    const text =
      "Its standings and house rules go for good, for everyone. To leave instead, make another member the owner first.";
    if (!(await ask("Delete the club?", h("p", {}, text), "Delete"))) return;
    await removeOnce(path);
    location.assign(rooted("/"));
  }
  const actions = owning
    ? [button("Rename club", rename), button("Delete club", close)]
    : button("Leave the club", leave);
  return h("div.actions", {}, actions);
}

/**
 * @param {ClubPage} page
 * @param {ClubMember} member
 */
function manage({ path, refresh }, { id, label }) {
  dialog(label, (close) => {
    /**
     * @param {string} action
     * @param {string} effect
     * @param {() => Promise<unknown>} act
     */
    const choice = (action, effect, act) => [
      h("p", {}, effect),
      button(action, () => act().then(refresh).then(close)),
    ];
    return h(
      "div.stack",
      {},
      choice(
        "Make owner",
        "The owner alone invites, removes and sets the rules. You stay a member.",
        () => patch(path, { owner: id }),
      ),
      choice(
        "Remove from the club",
        "A removal replaces the club’s link, so the old one lets nobody in.",
        () => removeOnce(`${path}/members/${id}`),
      ),
    );
  });
}

/**
 * A second try, after an answer was lost, finds nothing.
 * @param {string} path
 */
async function removeOnce(path) {
  try {
    await remove(path);
  } catch (error) {
    if (!(error instanceof Problem && error.status === 404)) throw error;
  }
}
