/**
 * The timeline and the buttons under the replay.
 * @import { Remark, Undo } from "../api/types.js"
 * @import { Child, Props } from "../ui/dom.js"
 * @import { Playhead } from "./playhead.js"
 * @import { Remarks } from "./remarks.js"
 */

import { select, tool } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { SPEEDS } from "./playhead.js";
import { SIGNS } from "./review-panels.js";

const MOST_NUMBERED_ROUNDS = 14;
const PLAY = /** @type {const} */ (["play", "Play"]);
const PAUSE = /** @type {const} */ (["pause", "Pause"]);

/**
 * @param {Playhead} head
 * @param {Undo[]} undos
 * @param {Child} extra
 * @param {{remarks: Remarks, current: Remark | undefined, strip: Child}} review
 */
export function transportOf(head, undos, extra, { remarks, current, strip }) {
  /**
   * @param {Parameters<typeof tool>[0]} name
   * @param {string} label
   * @param {string} key
   * @param {() => unknown} act
   */
  const control = (name, label, key, act) =>
    tool(name, label, () => void act(), { key, title: `${label} (${key})` });
  const [symbol, label] = head.playing ? PAUSE : PLAY;
  const speeds = select(
    "Speed",
    SPEEDS.map((speed) => [String(speed), `${speed}×`]),
    String(head.speed),
    (speed) => head.setSpeed(Number(speed)),
  );
  return h(
    "section.transport",
    { "aria-label": "Playback" },
    h("div.track", {}, timeline(head, undos, remarks, current), speeds),
    h(
      "div.buttons",
      {},
      control("first", "Round back", "Shift ←", () => head.skipRound(-1)),
      control("back", "Step back", "←", () => head.goTo(head.index - 1)),
      control(symbol, label, "Space", () => head.toggle()),
      control("next", "Step forward", "→", () => head.goTo(head.index + 1)),
      control("last", "Round forward", "Shift →", () => head.skipRound(1)),
      extra,
    ),
    strip,
  );
}

/**
 * @param {Playhead} head
 * @param {Undo[]} undos
 * @param {Remarks} remarks
 * @param {Remark | undefined} current
 */
function timeline(head, undos, remarks, current) {
  const last = head.stops.length - 1;
  /**
   * Marks lie too close together to be buttons. A mouse can click one, and everyone has the round
   * buttons, the remarks' buttons and the list of undos.
   * @param {number} seq
   * @param {string} kind
   * @param {string} label
   * @param {string} text
   * @param {Props} [props]
   */
  const mark = (seq, kind, label, text, props) =>
    h(
      `span.mark.${kind}`,
      {
        "aria-hidden": true,
        title: label,
        vars: { at: head.indexOf(seq) / Math.max(1, last) },
        onclick: () => head.seek(seq),
        ...props,
      },
      text,
    );
  const numbered = head.deals.length <= MOST_NUMBERED_ROUNDS;
  /** @param {{target: HTMLInputElement}} event */
  const oninput = (event) => head.goTo(Number(event.target.value));
  return h(
    "div.timeline",
    {},
    head.deals.map(({ seq, round }) => mark(seq, "deal", `Round ${round}`, numbered ? round : "·")),
    undos.map(({ id, status }) => mark(id, "undo", `Undo, ${status}`, "↶")),
    remarks.listed.map((remark) =>
      mark(remark.seq, "remark", remark.text, SIGNS[remark.grade], {
        class: [remark.grade, remark === current && "current"],
        onclick: () => remarks.choose(remark),
      }),
    ),
    h("input", { type: "range", "aria-label": "Timeline", max: last, value: head.index, oninput }),
  );
}
