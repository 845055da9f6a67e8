/**
 * A few notes, for those who have asked for them.
 * @import { GameEvent, View } from "../api/types.js"
 */

import { prefers } from "../ui/preferences.js";

/** Frequencies in hertz. */
const TUNES = { turn: [660, 880], card: [220], chat: [988], end: [523, 659, 784] };
const NOTE_SECONDS = 0.11;

/** @type {AudioContext | null} */
let audio = null;

// A browser lets a page make a sound only once someone has touched it.
for (const gesture of ["pointerup", "keydown", "change"]) {
  addEventListener(gesture, () => {
    if (!prefers("sound")) return;
    audio ??= new AudioContext();
    void audio.resume();
  });
}

/**
 * @param {View} before
 * @param {View} view
 * @param {GameEvent[]} events
 */
export function announce(before, view, events) {
  /** @param {View} each */
  const awaited = (each) => each.you !== null && each.waiting_for.includes(each.you);
  if (events.some(({ type }) => type === "round_ended")) play(TUNES.end);
  else if (awaited(view) && !awaited(before)) play(TUNES.turn);
  else if (events.some(({ by }) => by.kind === "player" && by.seat === view.you)) play(TUNES.card);
}

export function chime() {
  play(TUNES.chat);
}

/** @param {number[]} tune */
function play(tune) {
  if (!audio || !prefers("sound")) return;
  for (const [n, frequency] of tune.entries()) {
    const start = audio.currentTime + n * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.2, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 2 * NOTE_SECONDS);
  }
}
