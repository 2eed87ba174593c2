import { element } from "../web/dom.js";

const SHOWN_MS = 4500;

/**
 * Shows each for a moment, in a corner that takes no clicks.
 * @param {import("./connection.js").Achievement[]} achievements
 */
export function announce(achievements) {
  for (const { name, text } of achievements) {
    const [note, title] = [document.createElement("p"), document.createElement("b")];
    title.textContent = `Achievement: ${name}`;
    note.append(title, text);
    element("#honour").append(note);
    setTimeout(() => note.remove(), SHOWN_MS);
  }
}
