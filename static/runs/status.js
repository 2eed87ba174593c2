/** The line at the top of a run's page, for refusals and trouble with the connection. */

import { element } from "../web/dom.js";

const BRIEF_MS = 5000;

let timer = 0;

/** @param {string} message It stays until the next. */
export function say(message) {
  const status = element("#status");
  clearTimeout(timer);
  if (status.textContent !== message) status.textContent = message;
}

/** @param {string} message */
export function sayBriefly(message) {
  say(message);
  if (message) timer = setTimeout(() => say(""), BRIEF_MS);
}
