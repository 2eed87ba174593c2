import { element } from "../web/dom.js";

const MAX_LINES = 300;

/**
 * Adds the events' lines to the log, which a screen reader announces.
 * @param {import("#api").AnyStoredEvent[]} events
 */
export function appendToLog(events) {
  const log = element("#log");
  for (const event of events) {
    if (!event.text) continue;
    const line = document.createElement("p");
    line.textContent = event.text;
    Object.assign(line.dataset, {
      type: event.type,
      kind: "kind" in event ? event.kind : "",
      side: "side" in event ? event.side : "",
    });
    log.append(line);
  }
  while (log.childElementCount > MAX_LINES) log.firstElementChild?.remove();
}

/**
 * The lines of the events that were appended last.
 * @param {import("#api").AnyStoredEvent[]} events
 */
export function latestLines(events) {
  const count = events.filter((event) => event.text).length;
  return count ? [...element("#log").children].slice(-count) : [];
}
