/** The Gauntlet's page: decides when each event plays, and when the stage is redrawn. */

import { Stage } from "../runs/stage.js";
import { animateEvent, fillMeter, readHealth, showHealth, takesTime } from "./fighters.js";
import { sound } from "./sounds.js";

const PAUSE_MS = 240;
const TURN_MS = 600;
/** A tab that has fallen further behind than this just catches up. */
const MAX_EVENTS = 30;

/** @type {import("../runs/stage.js").Animator<import("#api").GauntletStoredEvent>} */
async function animateStep(events, redraw, pacer) {
  if (events.length > MAX_EVENTS) return redraw();
  const opening = events.findLastIndex((event) => event.type === "fight_began");
  const turn = events.slice(Math.max(opening, 0));
  events.slice(0, Math.max(opening, 0)).forEach(sound);
  const endsFight = turn.some((event) => event.type === "won" || event.type === "died");

  // The new buttons and intent show at once, with the bars set back for the blows to land on.
  if (!endsFight) {
    const before = readHealth();
    redraw();
    if (opening < 0) showHealth(before);
  }
  const pause = Math.min(PAUSE_MS, TURN_MS / turn.filter(takesTime).length);
  fillMeter(TURN_MS);
  for (const event of turn) {
    animateEvent(event);
    if (takesTime(event)) await pacer.wait(pause);
  }
  if (endsFight) {
    await pacer.wait(PAUSE_MS);
    redraw();
  }
}

new Stage(animateStep);
