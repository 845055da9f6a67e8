/**
 * A club's house rules, and the tables that are made with them.
 * @import { GameRules } from "../api/types.js"
 * @import { ClubPage } from "./page.js"
 */

import { get, patch, post } from "../api/http.js";
import { randomText } from "../api/random.js";
import { rooted } from "../api/root.js";
import { fairOptions } from "../home/defaults.js";
import { openRulesForm } from "../home/form.js";
import { ruleOptions } from "../rules/house.js";
import { changesToPrinted, nameOfRules, optionList, summaryOf } from "../rules/summary.js";
import { button, primary } from "../ui/controls.js";
import { dialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/** @param {ClubPage} page */
export function newTableButtons({ club, offered }) {
  /** @param {GameRules} rules */
  async function open({ game }) {
    const fair = Object.entries(fairOptions(true));
    const own = club.options[game] ?? {};
    const options = Object.fromEntries(fair.filter(([name]) => !(name in own)));
    const table = await post("/v1/games", { game, club: club.id, options, entropy: randomText() });
    location.assign(rooted(`/games/${table.id}`));
  }
  return offered.map((rules) => primary(`New table of ${rules.title}`, () => open(rules)));
}

/** @param {ClubPage} page */
export function clubRulesOf(page) {
  return page.offered.map((rules) => {
    const given = page.club.options[rules.game] ?? {};
    const details = detailsOf(page, rules);
    const show = () => dialog(`${rules.title} here`, () => h("div.stack.house-rules", {}, details));
    return h(
      "div.club-rules",
      { key: rules.game, role: "group", "aria-label": rules.title },
      h("h3", {}, rules.title),
      h("p", {}, nameOfRules(rules, given), h("small", {}, summaryOf(rules, given))),
      h(
        "div.actions.start",
        {},
        details.length > 0 && button("What differs", show),
        page.owning && button("Change", () => change(page, rules)),
      ),
    );
  });
}

/**
 * @param {ClubPage} page
 * @param {GameRules} rules
 */
function detailsOf({ club, tableOptions }, rules) {
  const [given, house] = [club.options[rules.game] ?? {}, ruleOptions(rules)];
  const others = [...rules.options, ...tableOptions].filter(
    (each) => !house.includes(each) && each.name in given,
  );
  const list = others.length ? [optionList(others, given, () => false)] : [];
  return [...changesToPrinted(rules, given), ...list];
}

/**
 * @param {ClubPage} page
 * @param {GameRules} rules
 */
function change({ club, path, tableOptions, refresh }, rules) {
  openRulesForm(rules, tableOptions, club.options[rules.game] ?? {}, async (chosen) => {
    // The other games' rules are sent too, and may have changed while the form was open.
    const { options } = await get(path);
    await patch(path, { options: { ...options, [rules.game]: chosen } });
    await refresh();
  });
}
