/** The Duel's page: the dice roll on the old stage, so the new one never gives their result away. */

import { latestLines } from "../runs/log.js";
import { Stage } from "../runs/stage.js";
import { animateEvent } from "./fighters.js";

/** @import { DuelStoredEvent } from "#api" */

/** @type {Partial<Record<DuelStoredEvent["type"], number>>} The pause after an event. */
const PAUSE_MS = { acted: 170, fell: 350, fled: 420 };
/** More deeds than this in one go are played faster, down to the least time scale. */
const FULL_LENGTH_DEEDS = 3;
const LEAST_TIME_SCALE = 0.4;

/** @type {import("../runs/stage.js").Animator<DuelStoredEvent>} */
async function animateStep(events, redraw, pacer) {
  // New foes need the new stage. A watcher who has fallen behind skips what they have done since.
  const meeting = events.find((event) => event.type === "met");
  const shown = meeting ? events.slice(0, events.indexOf(meeting)) : events;
  const deeds = shown.filter((event) => event.type === "acted").length;
  const timeScale = Math.max(LEAST_TIME_SCALE, Math.min(1, FULL_LENGTH_DEEDS / deeds));
  // The log has the whole step already, and must not tell a roll before its dice have landed.
  const hiddenLines = latestLines(events);
  for (const line of hiddenLines) line.setAttribute("hidden", "");
  try {
    for (const event of shown) {
      await animateEvent(event, pacer, timeScale);
      if (event.text) hiddenLines.shift()?.removeAttribute("hidden");
      const pause = PAUSE_MS[event.type];
      if (pause) await pacer.wait(pause * timeScale);
    }
  } finally {
    for (const line of hiddenLines) line.removeAttribute("hidden");
  }
  redraw();
  if (meeting) await animateEvent(meeting, pacer);
}

new Stage(animateStep);
