/**
 * `/clubs/{id}`: a club's tables, standings, house rules and members.
 * @import { Club, GameRules, Rules } from "../api/types.js"
 */

import { get, isPassing, Problem, post } from "../api/http.js";
import { me } from "../api/player.js";
import { rooted } from "../api/root.js";
import { hasBoard } from "../games/registry.js";
import { standingsPanel } from "../standings/panel.js";
import { button, icon, primary } from "../ui/controls.js";
import { h, region, render } from "../ui/dom.js";
import { fromFragment, setFragment } from "../ui/fragment.js";
import { requirePlayer, signIn } from "../ui/sign-up.js";
import { counted } from "../ui/words.js";
import { ClubGames } from "./games.js";
import { membersOf, offerInvite, ownActions } from "./members.js";
import { clubRulesOf, newTableButtons } from "./rules.js";

/** A new table sends no notice, so a page that is in sight asks. */
const REFRESH_MS = 5000;

/**
 * @typedef {object} ClubPage
 * @property {Club} club
 * @property {string} path
 * @property {boolean} owning
 * @property {GameRules[]} offered
 * @property {Rules["table_options"]} tableOptions
 * @property {() => Promise<void>} refresh
 */

/**
 * @param {HTMLElement} root
 * @param {string} id
 */
export async function open(root, id) {
  const path = `/v1/clubs/${id}`;
  /** @type {[Rules, Club | null]} */
  const [rules, first] = await Promise.all([get("/v1/rules"), read(path)]);
  if (!first) return showDoor(root, path);
  setFragment({});
  const offered = rules.games.filter((each) => hasBoard(each.game));
  const games = new ClubGames(path, offered, draw);
  const standings = region("panel");
  let club = first;

  function draw() {
    const owning = club.owner === me()?.id;
    const page = { club, path, owning, offered, tableOptions: rules.table_options, refresh };
    const size = counted(club.members.length, "member");
    render(
      root,
      h(
        "div.club-page.felt",
        {},
        h(
          "header",
          {},
          h("a.button.tool", { href: rooted("/"), "aria-label": "All games" }, icon("back")),
          h("h1", {}, h("bdi", {}, club.name), h("small", {}, size)),
          owning && button("Invite", () => offerInvite(club)),
        ),
        h(
          "main",
          {},
          section("Tables", games.openTables(), newTableButtons(page)),
          section("Members", membersOf(page), ownActions(page)),
          standings,
          section("Past games", games.pastGames()),
          section("House rules", clubRulesOf(page)),
        ),
      ),
    );
  }

  async function refresh() {
    const found = await read(path);
    if (!found) return location.reload();
    club = found;
    if (await games.refresh()) render(standings, standingsPanel(id));
    draw();
  }

  async function keepFresh() {
    if (!document.hidden) await refresh().catch((error) => isPassing(error) || reportError(error));
    setTimeout(keepFresh, REFRESH_MS);
  }

  document.title = `${club.name} · cardtable`;
  await games.refresh();
  render(standings, standingsPanel(id));
  draw();
  setTimeout(keepFresh, REFRESH_MS);
}

/**
 * @param {string} path
 * @returns {Promise<Club | null>} null for anyone but a member
 */
async function read(path) {
  try {
    return me() && (await get(path));
  } catch (error) {
    if (error instanceof Problem && [401, 404].includes(error.status)) return null;
    throw error;
  }
}

/**
 * @param {string} title
 * @param {import("../ui/dom.js").Child[]} content
 */
function section(title, ...content) {
  return h("section.panel.stack", { key: title, "aria-label": title }, h("h2", {}, title), content);
}

/**
 * What those see who are no members. Not even the club's name is theirs to know.
 * @param {HTMLElement} root
 * @param {string} path
 * @param {string} [refusal]
 */
function showDoor(root, path, refusal) {
  const invite = fromFragment("invite");
  async function join() {
    if (!(await requirePlayer())) return;
    try {
      await post(`${path}/members`, { invite });
      location.reload();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      showDoor(root, path, error.message);
    }
  }
  const content = invite
    ? [
        h("h1", {}, "You are invited to a club"),
        h("p", {}, "Its members share their tables, house rules and standings."),
        me() && h("p.hint", {}, "You will join as ", h("bdi", {}, me()?.name), "."),
        refusal && h("p.warning", { role: "alert" }, refusal),
        primary("Join the club", join),
      ]
    : [
        h("h1", {}, "For members only"),
        h("p", {}, "If there is a club here, joining it takes a link from its owner."),
        !me() &&
          button("I have a recovery code", async () => (await signIn()) && location.reload()),
      ];
  const home = h("a.button", { href: rooted("/") }, "All games");
  render(root, h("main.panel.failure", {}, content, home));
}
