/** The Trail's replay page. */

import { paced } from "../runs/motion.js";
import { Replay } from "../runs/replay.js";
import { duration, enact } from "./scene.js";

new Replay(enact, { beat: (event) => paced(duration(event)) });
