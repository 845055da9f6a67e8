/**
 * A review in the replay viewer: the strip under the timeline, and the tab that lists the remarks.
 * @import { Remark, View } from "../api/types.js"
 * @import { Child } from "../ui/dom.js"
 * @import { Remarks } from "./remarks.js"
 */

import { button, primary, tool } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { nameOf, nameplate } from "../ui/seats.js";
import { withTextSuits } from "../ui/sentences.js";
import { capitalised, counted } from "../ui/words.js";
import { mayAskForReview } from "./review.js";

/** As in chess, so that the grades differ in more than colour. */
export const SIGNS = { slip: "?", blunder: "??" };

/**
 * @typedef {object} Chosen
 * @property {Remark} remark
 * @property {string} better  The better move, in words.
 * @property {() => unknown} tryIt
 */

/**
 * Nothing where there is no review, and none can be asked for.
 * @param {Remarks} remarks
 * @param {View} latest
 * @param {Chosen | undefined} chosen
 * @param {() => unknown} openList
 */
export function reviewStrip(remarks, latest, chosen, openList) {
  const { review, listed, seat } = remarks;
  const { status } = review;
  const mayAsk = mayAskForReview(latest);
  if (!mayAsk && status !== "pending" && status !== "done") return null;
  const whose = seat === null ? "Everyone" : nameOf(latest, seat);
  /** @type {Record<typeof status, Child>} */
  const words = {
    unknown: null,
    none: `See what ${latest.you === null ? "each seat" : "you"} could have done better.`,
    pending: "Reviewing the game…",
    failed: "The review could not be made.",
    done: chosen ? remarkInWords(chosen) : [h("bdi", {}, whose), `: ${tally(review.counts(seat))}`],
  };
  const ask = () => review.ask();
  const place = chosen && `${listed.indexOf(chosen.remark) + 1} of ${listed.length}`;
  const buttons = [
    status === "none" && primary("Review", ask),
    status === "failed" && primary("Try again", ask),
    status === "done" && button(place ?? "List", openList, { key: "list", class: "quiet" }),
    chosen && primary("Try it", chosen.tryIt),
    listed.length > 0 && [
      tool("back", "Previous remark", () => remarks.step(-1), { title: "Previous remark (P)" }),
      button(chosen ? "Next" : "Next remark", () => remarks.step(1), {
        ...{ key: "next", "aria-label": "Next remark", title: "Next remark (N)" },
        class: !chosen && "primary",
      }),
    ],
    chosen && tool("close", "Close the remark", () => remarks.close()),
  ];
  return h(
    "section.review-strip",
    { "aria-label": "Review", class: chosen && "open" },
    h("p", { "aria-live": "polite" }, words[status]),
    h("div.review-buttons", {}, buttons),
  );
}

/** @param {Chosen} chosen */
function remarkInWords({ remark, better }) {
  return [gradeOf(remark), " ", withTextSuits(remark.text), " ", h("b", {}, `Better: ${better}.`)];
}

/** @param {Remark} remark */
function gradeOf({ grade }) {
  const sign = h("span", { "aria-hidden": true }, `${SIGNS[grade]} `);
  return h("span.grade", { class: grade }, sign, capitalised(grade));
}

/** @param {Record<Remark["grade"], number>} counts */
function tally(counts) {
  const parts = Object.entries(counts).flatMap(([grade, n]) => (n ? counted(n, grade) : []));
  return parts.join(", ") || "no slips or blunders";
}

/**
 * @param {Remarks} remarks
 * @param {View} latest
 * @param {Remark | undefined} current
 */
export function reviewTab(remarks, latest, current) {
  const { review, listed } = remarks;
  const seats = latest.seats.map(({ seat }) => seat);
  const ownFirst = seats.toSorted((a, b) => Number(b === latest.you) - Number(a === latest.you));
  const summaries = [...ownFirst, null].map((seat) => {
    const choose = () => {
      remarks.seat = seat;
      return remarks.close();
    };
    const name = seat === null ? h("b", {}, "Everyone") : nameplate(latest, seat);
    const label = [name, " ", h("small", {}, tally(review.counts(seat)))];
    return button(label, choose, { key: seat, "aria-pressed": seat === remarks.seat });
  });
  const items = listed.map((remark) => {
    const heading = [gradeOf(remark), ` Round ${remark.round}`];
    const label = [h("small", {}, heading), " ", withTextSuits(remark.text)];
    const props = { "aria-current": remark === current ? "step" : null };
    return h(
      "li",
      { key: remark.seq },
      button(label, () => remarks.choose(remark), props),
    );
  });
  const { blunder, slip } = review.counts(remarks.seat);
  const unlisted = blunder + slip - listed.length;
  return h(
    "div.stack",
    {},
    h("div.review-seats", { role: "group", "aria-label": "Whose remarks" }, summaries),
    items.length > 0 && h("ol.review-list", { "aria-label": "Remarks" }, items),
    unlisted > 0 && h("p.hint", {}, `The review leaves out ${unlisted} more.`),
    h("p.hint", {}, "Each move is judged by what its seat could see, so bad luck is no blunder."),
  );
}
