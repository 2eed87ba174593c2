/** The Duel's replay page. */

import { Tempo } from "../runs/motion.js";
import { Replay } from "../runs/replay.js";
import { enact } from "./brawl.js";

/** Short enough that each roll is read before the replay's next beat. */
const HASTE = 0.65;

new Replay((event) => enact(event, new Tempo(), HASTE));
