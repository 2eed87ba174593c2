/** The Trail's replay page. */

import { Replay } from "../runs/replay.js";
import { enact } from "./scene.js";

new Replay(enact);
