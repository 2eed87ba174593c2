/** The Gauntlet's replay page. */

import { Replay } from "../runs/replay.js";
import { enact } from "./fighters.js";

new Replay(enact);
