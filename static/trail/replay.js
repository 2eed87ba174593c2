/** The Trail's replay page. */

import { paced } from "../runs/motion.js";
import { Replay } from "../runs/replay.js";
import { animateEvent, duration } from "./scene.js";

new Replay(animateEvent, { pause: (event) => paced(duration(event)) });
