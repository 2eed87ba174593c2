/** The Village's replay page. */

import { Replay } from "../runs/replay.js";
import { Follower } from "./follower.js";
import { Village } from "./village.js";
import { STEP_MS } from "./walker.js";

const READING_MS = 1500;

/** @type {Follower} */
let follower;

function open() {
  const village = new Village();
  follower = new Follower(village);
  village.start(follower);
}

new Replay((event) => follower.add(event), {
  opened: open,
  // The wait is for all that is queued, less half a step so that the next batch follows on.
  beat: ({ text }) => follower.backlog * STEP_MS + (text ? READING_MS : -STEP_MS / 2),
});
