/** The Duel's page: the dice roll on the old stage, so the new one never gives their result away. */

import { Stage } from "../runs/stage.js";
import { enact } from "./brawl.js";

/** @type {Record<string, number>} The pause after an event, in milliseconds. */
const PAUSE_MS = { acted: 170, fell: 350, fled: 420 };
/** More deeds than this in one go are played faster, though not below the least haste. */
const UNHURRIED_DEEDS = 3;
const LEAST_HASTE = 0.4;

/** @type {import("../runs/stage.js").Director} */
async function direct(events, redraw, tempo) {
  // New foes need the new stage. A watcher who has fallen behind skips what they have done since.
  const meeting = events.find((event) => event.type === "met");
  const shown = meeting ? events.slice(0, events.indexOf(meeting)) : events;
  const deeds = shown.filter((event) => event.type === "acted").length;
  const haste = Math.max(LEAST_HASTE, Math.min(1, UNHURRIED_DEEDS / deeds));
  const unsaid = hideLatestLines(events.filter((event) => event.text).length);
  try {
    for (const event of shown) {
      await enact(event, tempo, haste);
      if (event.text) unsaid.shift()?.removeAttribute("hidden");
      if (event.type in PAUSE_MS) await tempo.wait(PAUSE_MS[event.type] * haste);
    }
  } finally {
    for (const line of unsaid) line.removeAttribute("hidden");
  }
  redraw();
  if (meeting) await enact(meeting, tempo);
}

/**
 * The log has the whole step already, and must not tell a roll before its dice have landed.
 * @param {number} count
 */
function hideLatestLines(count) {
  const lines = [...document.querySelectorAll(`#log > :nth-last-child(-n + ${count})`)];
  for (const line of lines) line.setAttribute("hidden", "");
  return lines;
}

new Stage(direct);
