/**
 * The contract, meld by meld: what is set aside, what the hand has, and what it still lacks.
 * @import { Child } from "../../ui/dom.js"
 * @import { Draft } from "./drafts.js"
 * @import { Player } from "./player.js"
 * @import { Group } from "./types.js"
 */

import { card } from "../../cards/card.js";
import { shortName } from "../../cards/names.js";
import { button, primary } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { capitalised } from "../../ui/words.js";
import { lacking } from "./drafts.js";
import { aRank } from "./words.js";

/** More melds than this leave no room for a sentence over each. */
const MOST_TOLD_IN_FULL = 3;

/** @param {Player} player */
export function trayOf(player) {
  if (player.isDown) return null;
  const { hand, wayDown } = player;
  const aside = hand.aside.map(({ held, ways: [{ kind, cards }] }) =>
    slot(
      [`${capitalised(kind)}: put back`, "Put back"],
      cards.map((each) => card(each, "side")),
      "aside",
      () => player.toggle(held[0]),
    ),
  );
  /** @type {Group[] | undefined} */
  const suggested = aside.length ? undefined : wayDown?.melds;
  const drafts = suggested?.map((meld) => ({ ...meld, places: meld.cards })) ?? player.plan.drafts;
  return h(
    "div.tray",
    {
      role: "group",
      "aria-label": "Your contract",
      class: player.rules.needs.length > MOST_TOLD_IN_FULL && "crowded",
    },
    aside,
    drafts.map((draft) => draftOf(draft, player)),
    wayDown && primary("Go down", () => player.goDown(), { "data-act": "go_down" }),
  );
}

/**
 * @param {Draft} draft
 * @param {Player} player
 */
function draftOf(draft, player) {
  const cards = draft.cards.map((each, index) =>
    each ? card(each, "side") : h("span.gap", {}, draft.places[index].charAt(0).replace("T", "10")),
  );
  const choose = () => {
    player.hand.chooseCards(draft.cards.flatMap((each) => each ?? []));
    player.redraw();
  };
  const gaps = lacking(draft).length;
  const states = [stateOf(draft), gaps ? `Lacks ${gaps}` : "Ready"];
  return slot(states, cards, gaps ? "" : "ready", choose);
}

/** @param {Draft} draft */
function stateOf(draft) {
  const [kind, gaps] = [capitalised(draft.kind), lacking(draft)];
  if (!gaps.length) return `${kind} is ready`;
  if (gaps[0] && draft.kind === "set") return `Set lacks ${aRank(gaps[0], gaps.length)}`;
  const named = gaps[0] && gaps.length <= 2;
  return `${kind} lacks ${named ? gaps.map(shortName).join(" ") : `${gaps.length} cards`}`;
}

/**
 * @param {string[]} states  In full, and in brief.
 * @param {Child[]} cards
 * @param {string} look
 * @param {() => void} act
 */
function slot([state, brief], cards, look, act) {
  const words = h("span.state", { "data-brief": brief }, h("span", {}, state));
  const props = { class: `slot ${look}`, vars: { places: cards.length } };
  return button([words, h("span.fan", {}, cards)], act, props);
}
