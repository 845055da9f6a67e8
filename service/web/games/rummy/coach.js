/**
 * Where a suggested move lies on the Rummy board, and how long it holds.
 * @import { Card, Move } from "../../api/types.js"
 * @import { Coach, Parts } from "../game.js"
 * @import { Group, RummyView } from "./types.js"
 */

import { shortName, shortNames } from "../../cards/names.js";
import { meldLabel } from "./places.js";

/** @type {Coach} */
export const coach = { parts, name, allows, situation };

/**
 * @param {HTMLElement} root
 * @param {RummyView} _view
 * @param {Move} move
 * @returns {Parts}
 */
function parts(root, _view, move) {
  /** @param {string[]} selectors  The first that finds anything counts. */
  const find = (...selectors) => selectors.map((each) => root.querySelector(each)).find(Boolean);
  const act = `[data-act="${move.type}"]`;
  const discards = '[data-place="discard"]';
  if (move.type === "draw") return { press: [find(`[data-place="${move.from}"]`)] };
  if (move.type === "go_down") {
    const cards = move.melds.flatMap((/** @type {Group} */ meld) => meld.cards);
    return { press: [find(act), ...inHand(root, cards)] };
  }
  const meld = `.meld[data-meld="${move.meld}"]`;
  /** @type {Record<string, string[]>} */
  const targets = {
    discard: [`${act}[data-card="${move.card}"]`, discards],
    lay_off: [`${meld} .opening[data-end="${move.end}"]`, `${meld} .opening`, meld],
    swap: [`${meld} .swap`, meld],
  };
  // An answer to an offer. A replay has no buttons, and an arrow at the card would say "take it".
  const declines = move.type === "pass" || move.type === "allow";
  if (declines && !find(act)) return { press: [], target: find(discards) };
  if (!targets[move.type]) return { press: [find(act, discards)] };
  const chosen = [...root.querySelectorAll(".hand .chosen")];
  const isChosen = chosen.length === 1 && chosen[0].matches(`[data-card="${move.card}"]`);
  const places = targets[move.type];
  if (isChosen) return { press: [find(...places), chosen[0]] };
  return { press: inHand(root, [move.card]), target: find(...places.slice(-1)) };
}

/**
 * Of two twins it takes as many as are named.
 * @param {HTMLElement} root
 * @param {Card[]} cards
 */
function inHand(root, cards) {
  return cards.map((card, index) => {
    const earlier = cards.slice(0, index).filter((each) => each === card).length;
    return root.querySelectorAll(`.hand [data-card="${card}"]`)[earlier];
  });
}

/**
 * @param {RummyView} view
 * @param {Move} move
 */
function name(view, { type, card, from, meld, melds }) {
  const named = shortName(card ?? view.board.discard_top ?? "JK");
  if (type === "draw") return from === "main" ? "Draw from the main pile" : `Take ${named}`;
  if (type === "go_down") {
    const groups = melds.map((/** @type {Group} */ group) => shortNames(group.cards));
    return `Go down with ${groups.join(", ")}`;
  }
  if (type === "lay_off") return `Lay off ${named} on ${meldLabel(view, meld)}`;
  if (type === "swap") return `Swap ${named} for the joker in ${meldLabel(view, meld)}`;
  if (type === "discard") return `Discard ${named}`;
  if (type === "allow") return `Allow the buy of ${named}`;
  return type === "pass" ? `Pass on ${named}` : `Buy ${named}`;
}

/**
 * The view lists only some of the ways down.
 * @param {RummyView} view
 * @param {Move} move
 */
function allows(view, move) {
  const fields = ["type", "card", "from", "meld"];
  return view.legal_moves.some((legal) => fields.every((field) => legal[field] === move[field]));
}

/** @param {RummyView} view */
function situation({ round, you, board }) {
  return [round, board.turn, board.hands[you ?? 0].cards, board.melds, board.discard_top];
}
