/** The Gauntlet's replay page. */

import { Replay } from "../runs/replay.js";
import { animateEvent } from "./fighters.js";

new Replay(animateEvent);
