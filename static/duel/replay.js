/** The Duel's replay page. */

import { Pacer } from "../runs/motion.js";
import { Replay } from "../runs/replay.js";
import { animateEvent } from "./fighters.js";

/** Short enough that each roll is read before the replay's next event. */
const TIME_SCALE = 0.65;

new Replay((/** @type {import("#api").DuelStoredEvent} */ event) =>
  animateEvent(event, new Pacer(), TIME_SCALE),
);
