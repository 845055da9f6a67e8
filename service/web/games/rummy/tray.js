/**
 * The contract, meld by meld: what is set aside, what the hand has, and what it still lacks.
 * @import { Child } from "../../ui/dom.js"
 * @import { Draft } from "./plan.js"
 * @import { Player } from "./player.js"
 * @import { Group } from "./types.js"
 */

import { card, fan } from "../../cards/card.js";
import { shortName } from "../../cards/names.js";
import { button, primary } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { capitalised } from "../../ui/words.js";
import { lacking } from "./plan.js";
import { aRank } from "./words.js";

/** @param {Player} player */
export function trayOf(player) {
  if (player.isDown) return null;
  const { hand, wayDown } = player;
  const aside = hand.aside.map(({ held, ways: [{ kind, cards }] }) =>
    slot(`${capitalised(kind)}: put back`, fan(cards), "aside", () => player.toggle(held[0])),
  );
  /** @type {Group[] | undefined} */
  const suggested = aside.length ? undefined : wayDown?.melds;
  const drafts = suggested?.map((meld) => ({ ...meld, places: meld.cards })) ?? player.plan;
  return h(
    "div.tray",
    { role: "group", "aria-label": "Your contract" },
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
  const look = lacking(draft).length ? "" : "ready";
  return slot(stateOf(draft), h("span.fan", {}, cards), look, choose);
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
 * @param {string} state
 * @param {Child} cards
 * @param {string} look
 * @param {() => void} act
 */
function slot(state, cards, look, act) {
  return button([h("span.state", {}, state), cards], act, { class: `slot ${look}` });
}
