/** The Village's replay page. */

import { Replay } from "../runs/replay.js";
import { Playback } from "./playback.js";
import { Village } from "./village.js";
import { STEP_MS } from "./walker.js";

const READING_MS = 1500;

/** @type {Playback} */
let playback;

function open() {
  const village = new Village();
  playback = new Playback(village);
  village.start(playback);
}

new Replay((/** @type {import("#api").VillageStoredEvent} */ event) => playback.add(event), {
  opened: open,
  // The wait is for all that is queued, less half a step so that the next batch follows on.
  pause: ({ text }) => playback.backlog * STEP_MS + (text ? READING_MS : -STEP_MS / 2),
});
