/** The Trail's page: plays out the days that an order took, and then redraws the stage. */

import { Stage } from "../runs/stage.js";
import { element } from "../web/dom.js";
import { duration, enact } from "./scene.js";
import { sound } from "./sounds.js";

/** These take no day, so nothing should wait for them. */
const AT_ONCE = ["traded", "cured"];

/** @type {import("../runs/motion.js").Tempo | undefined} */
let skippable;

/** @type {import("../runs/stage.js").Director} */
async function direct(events, redraw, tempo) {
  // The scene holds only the land that one action can cross.
  const isBehind = events[0]?.version !== events.at(-1)?.version;
  if (isBehind) return redraw();
  if (events.every((event) => AT_ONCE.includes(event.type))) {
    events.forEach(sound);
    return redraw();
  }

  // The journal has it all by now, but should not give the ending away to the eye.
  const entries = events.filter((event) => event.text).length;
  const unread = entries ? [...element("#log").children].slice(-entries) : [];
  for (const line of unread) line.classList.add("unseen");
  if (events.length > 1) {
    skippable = tempo;
    element("#vista").dataset.skippable = "";
  }
  try {
    for (const event of events) {
      if (event.text) unread.shift()?.classList.remove("unseen");
      enact(event);
      await tempo.wait(duration(event));
    }
  } finally {
    skippable = undefined;
    for (const line of unread) line.classList.remove("unseen");
  }
  redraw();
}

// While days are passing a press only skips them: nobody should give an order before the news is in.
element("#stage").addEventListener("click", (event) => {
  if (!skippable && !element("#stage").ariaBusy) return;
  event.preventDefault();
  if (event.detail < 2) skippable?.hurry();
});

new Stage(direct);
