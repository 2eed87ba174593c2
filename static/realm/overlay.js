/** Keeps the overlay up to date. */

import { element } from "../web/dom.js";
import { morph } from "../web/morph.js";
import { Connection } from "./connection.js";
import { Countdowns } from "./countdowns.js";

const stage = element("#stage");
const countdowns = new Countdowns(stage, () => connection.refresh());
const connection = new Connection("/realm/overlay/stage", "", {
  update: (html) => {
    morph(stage, html);
    countdowns.sync();
  },
  // Streaming software may call a page hidden while it is on air.
  isUrgent: () => true,
});
