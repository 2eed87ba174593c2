import { element } from "../web/dom.js";

const MAX_LINES = 300;

/**
 * Adds the events' lines to the log, which a screen reader announces.
 * @param {import("./connection.js").RunEvent[]} events
 */
export function appendToLog(events) {
  const log = element("#log");
  for (const { text, type, kind = "", side = "" } of events) {
    if (!text) continue;
    const line = document.createElement("p");
    line.textContent = text;
    Object.assign(line.dataset, { type, kind, side });
    log.append(line);
  }
  while (log.childElementCount > MAX_LINES) log.firstElementChild?.remove();
}
