import { element } from "../web/dom.js";
import { sleep } from "../web/time.js";

const SHOWN_MS = 3500;

let queue = Promise.resolve();

/**
 * Shows each in turn for a moment.
 * @param {import("#api").Achievement[]} achievements
 */
export function announce(achievements) {
  for (const { name, text } of achievements) {
    queue = queue.then(async () => {
      const [note, title] = [document.createElement("p"), document.createElement("b")];
      title.textContent = `Achievement: ${name}`;
      note.append(title, text);
      element("#honour").append(note);
      await sleep(SHOWN_MS);
      note.remove();
    });
  }
}
