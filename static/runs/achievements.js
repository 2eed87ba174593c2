import { element } from "../web/dom.js";

const SHOWN_MS = 3500;

let queue = Promise.resolve();

/**
 * Shows each in turn for a moment.
 * @param {import("./connection.js").Achievement[]} achievements
 */
export function announce(achievements) {
  for (const { name, text } of achievements) {
    queue = queue.then(async () => {
      const [note, title] = [document.createElement("p"), document.createElement("b")];
      title.textContent = `Achievement: ${name}`;
      note.append(title, text);
      element("#honour").append(note);
      await new Promise((resume) => setTimeout(resume, SHOWN_MS));
      note.remove();
    });
  }
}
