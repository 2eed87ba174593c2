/** The Trail's page: plays out the days that an order took, and then redraws the stage. */

import { latestLines } from "../runs/log.js";
import { Stage } from "../runs/stage.js";
import { element } from "../web/dom.js";
import { animateEvent, duration, showCaption } from "./scene.js";
import { sound } from "./sounds.js";

/** @import { TrailStoredEvent } from "#api" */

/** @type {TrailStoredEvent["type"][]} These take no day, so nothing should wait for them. */
const AT_ONCE = ["traded", "cured"];

/** @type {import("../runs/motion.js").Pacer | undefined} */
let skippable;

/** @type {import("../runs/stage.js").Animator<TrailStoredEvent>} */
async function animateStep(events, redraw, pacer) {
  // The scene holds only the land that one action can cross.
  const isBehind = events[0]?.version !== events.at(-1)?.version;
  if (isBehind) return redraw();
  if (events.every((event) => AT_ONCE.includes(event.type))) {
    events.forEach(sound);
    return redraw();
  }

  // The journal has it all by now, but should not give the ending away to the eye.
  const unread = latestLines(events);
  for (const line of unread) line.classList.add("unseen");
  if (events.length > 1) {
    skippable = pacer;
    element("#vista").dataset.skippable = "";
  }
  try {
    for (const event of events) {
      if (event.text) unread.shift()?.classList.remove("unseen");
      animateEvent(event);
      await pacer.wait(duration(event));
    }
  } finally {
    skippable = undefined;
    for (const line of unread) line.classList.remove("unseen");
  }
  redraw();
  // The last news stays up, for as long as it takes to read.
  showCaption(events[events.length - 1]);
}

// While days are passing a press only skips them: nobody should give an order before the news is in.
element("#stage").addEventListener("click", (event) => {
  if (!skippable && !element("#stage").ariaBusy) return;
  event.preventDefault();
  if (event.detail < 2) skippable?.skip();
});

new Stage(animateStep);
