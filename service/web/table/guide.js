/**
 * A guided first round: a prepared table, and prompts that point at its cards.
 * @import { GameRules, View } from "../api/types.js"
 * @import { Game, Guide, GuideStep } from "../games/game.js"
 * @import { Live } from "./live.js"
 */

import { post, remove } from "../api/http.js";
import { rooted } from "../api/root.js";
import { recall, remember } from "../api/storage.js";
import { hasEnded } from "../api/stream.js";
import { button, primary, tool } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { keepRings } from "../ui/rings.js";
import { requirePlayer } from "../ui/sign-up.js";

/** @typedef {{id: string, step: number, back: string | null}} Lesson */

/** @param {GameRules} rules */
export function isNewTo(rules) {
  return !recall(`known.${rules.game}`);
}

/** @param {GameRules} rules  It has been offered or played, and is not offered again. */
export function markKnown(rules) {
  remember(`known.${rules.game}`, true);
}

/**
 * @param {GameRules} rules
 * @param {Game} game
 * @param {string | null} back  The address of the table that the learner came from.
 */
export async function learn(rules, { guide }, back) {
  if (!guide || !(await requirePlayer())) return;
  const { id } = await post("/v1/games", {
    game: rules.game,
    options: { ...guide.options, open: false },
    position: guide.position,
  });
  for (const bot of guide.bots) await post(`/v1/games/${id}/bots`, bot);
  await post(`/v1/games/${id}/start`);
  markKnown(rules);
  remember("lesson", { id, step: 0, back });
  location.assign(rooted(`/games/${id}`));
}

/**
 * The parts of a table's page that a lesson replaces. Null if this table is no lesson.
 * @param {Guide | undefined} guide
 * @param {Live} live
 */
export function lessonAt(guide, live) {
  /** @type {Lesson | null} */
  const lesson = recall("lesson");
  if (!guide || lesson?.id !== live.view.id || live.view.you === null) return null;
  const { steps } = guide;
  const onward = lesson.back ?? rooted("/");

  const current = () => {
    const { view } = live;
    const passed = steps.findLastIndex((step) => step.done?.(view)) + 1;
    return view.status === "playing" ? Math.max(lesson.step, passed) : steps.length;
  };

  const leave = async () => {
    if (!hasEnded(live.view)) await remove(`${live.path}/seats/${live.view.you}`);
    location.assign(onward);
  };

  keepRings(() => ringsOf(steps[current()], live.view));
  return {
    bar() {
      const number = current();
      const step = steps[number];
      const next = () => {
        lesson.step = number + 1;
        remember("lesson", lesson);
        live.changed(null);
      };
      const over = live.view.status !== "playing";
      const closing = over ? "That was a round. You are ready to play." : "Play on to the end.";
      return h(
        "header.guide",
        {},
        tool("close", "Leave the guided round", leave),
        h("h1", { "aria-live": "polite" }, step ? resolved(step.text, live.view) : closing),
        step && !step.done && primary("Next", next),
      );
    },
    actions: () => primary(lesson.back ? "Back to your table" : "Play a game", leave),
  };
}

/**
 * The offer, for one who has come to a friend's table.
 * @param {GameRules} rules
 * @param {Game} game
 * @param {() => void} declined
 */
export function guideOffer(rules, game, declined) {
  if (!isNewTo(rules)) return null;
  return h(
    "section.offer-of-guide",
    {},
    h(
      "p",
      {},
      h("strong", {}, `New to ${rules.title}? `),
      "Learn it in two minutes, and come back here.",
    ),
    h(
      "div.actions",
      {},
      button("I know it", () => {
        markKnown(rules);
        declined();
      }),
      primary("Show me", () => learn(rules, game, location.href)),
    ),
  );
}

/**
 * @param {string | ((view: View) => string) | undefined} value
 * @param {View} view
 */
function resolved(value, view) {
  return typeof value === "function" ? value(view) : value;
}

/**
 * @param {GuideStep | undefined} step
 * @param {View} view
 */
function ringsOf(step, view) {
  const selector = resolved(step?.points, view);
  const elements = selector ? [...document.querySelectorAll(selector)] : [];
  return elements.map((element) => ({ box: element.getBoundingClientRect() }));
}
