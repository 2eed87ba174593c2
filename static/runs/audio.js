/** A small synthesiser for effects and music. It makes no sound, and no context, until asked. */

import { option } from "./options.js";

/**
 * @typedef {object} Note
 * @property {number} hz
 * @property {number} length In seconds.
 * @property {OscillatorType | "noise"} [wave] Noise is filtered to around `hz`.
 * @property {number} [to] The pitch that it slides to.
 * @property {number} [delay] In seconds.
 * @property {number} [swell] Seconds to reach full volume.
 * @property {number} [volume]
 */

const BAR_SECONDS = 4;
/** Semitones from A: four chords of A minor, and the scale that the melody wanders on. */
const CHORDS = [
  [0, 7, 15],
  [-4, 3, 12],
  [-7, 5, 12],
  [-5, 2, 10],
];
const MELODY = [24, 27, 29, 31, 34, 36];

/** @type {AudioContext | undefined} */
let context;
let bar = 0;
let nextBarAt = 0;

/** @param {Note[]} notes */
export function playEffect(notes) {
  if (option("sound")) notes.forEach(play);
}

/** @param {number} semitones From the A at 110 Hz. */
export function pitch(semitones) {
  return 110 * 2 ** (semitones / 12);
}

/**
 * @param {number[]} semitones
 * @param {number} step Seconds between notes.
 * @param {number} [after] Seconds before the first.
 * @returns {Note[]}
 */
export function tune(semitones, step, after = 0) {
  return semitones.map((semitone, index) => ({
    hz: pitch(semitone),
    length: step * 4,
    wave: "triangle",
    delay: after + index * step,
  }));
}

/** @param {Note} note */
function play({ hz, length, wave = "sine", to = hz, delay = 0, swell = 0.005, volume = 0.15 }) {
  if (context?.state !== "running") return;
  const start = context.currentTime + delay;
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + swell);
  envelope.gain.exponentialRampToValueAtTime(0.0005, start + length);
  envelope.connect(context.destination);

  const voice =
    wave === "noise"
      ? new BiquadFilterNode(context, { type: "bandpass" })
      : new OscillatorNode(context, { type: wave });
  voice.frequency.setValueAtTime(hz, start).exponentialRampToValueAtTime(to, start + length);
  voice.connect(envelope);
  const source = voice instanceof OscillatorNode ? voice : noiseSource(context, length, voice);
  source.start(start);
  source.stop(start + length);
}

/**
 * @param {AudioContext} context
 * @param {number} length In seconds.
 * @param {AudioNode} into
 */
function noiseSource(context, length, into) {
  const samples = Float32Array.from(
    { length: length * context.sampleRate },
    () => Math.random() * 2 - 1,
  );
  const buffer = context.createBuffer(1, samples.length, context.sampleRate);
  buffer.copyToChannel(samples, 0);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(into);
  return source;
}

function playMusic() {
  if (!option("music") || document.hidden || !context || context.currentTime < nextBarAt) return;
  nextBarAt = context.currentTime + BAR_SECONDS;
  for (const semitones of CHORDS[bar++ % CHORDS.length]) {
    play({
      hz: pitch(semitones),
      length: BAR_SECONDS * 1.7,
      wave: "triangle",
      swell: 1.6,
      volume: 0.03,
    });
  }
  for (let beat = 0; beat < 4; beat++) {
    const semitones = MELODY[Math.floor(Math.random() * MELODY.length)];
    if (Math.random() < 0.5) play({ hz: pitch(semitones), length: 2, delay: beat, volume: 0.025 });
  }
}

/** Browsers let sound start only from a gesture. */
function followOptions() {
  if (!option("sound") && !option("music")) {
    context?.close();
    context = undefined;
    nextBarAt = 0;
    return;
  }
  context ??= new AudioContext();
  context.resume();
}

for (const gesture of ["click", "keydown", "change"])
  document.addEventListener(gesture, followOptions);
setInterval(playMusic, 250);
