/** The player's options, kept in this browser and bound to the page's checkboxes. */

import { load, store } from "../web/storage.js";

const STORE = "emberwake-options";
const DEFAULTS = { sound: false, music: false, fast: false, hints: true };

/** @typedef {keyof typeof DEFAULTS} Option */

const chosen = { ...DEFAULTS, .../** @type {Partial<typeof DEFAULTS> | null} */ (load(STORE)) };

/** @param {Option} name */
export function option(name) {
  return chosen[name];
}

for (const box of document.querySelectorAll("[data-option]")) {
  if (!(box instanceof HTMLInputElement)) continue;
  const name = /** @type {Option} */ (box.dataset.option);
  const apply = () => {
    document.body.dataset[name] = String(chosen[name]);
  };
  box.checked = chosen[name];
  apply();
  box.addEventListener("change", () => {
    chosen[name] = box.checked;
    apply();
    store(STORE, chosen);
  });
}
