/** The player's options, kept in this browser and bound to the page's checkboxes. */

const STORE = "emberwake-options";
const DEFAULTS = { sound: false, music: false, fast: false, hints: true };

/** @typedef {keyof typeof DEFAULTS} Option */

/** @type {typeof DEFAULTS} */
const chosen = { ...DEFAULTS, ...recall() };

/** @param {Option} name */
export function option(name) {
  return chosen[name];
}

function recall() {
  try {
    return JSON.parse(localStorage.getItem(STORE) ?? "{}");
  } catch {
    return {};
  }
}

function remember() {
  try {
    localStorage.setItem(STORE, JSON.stringify(chosen));
  } catch {
    // With storage blocked, a choice lasts for this page.
  }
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
    remember();
  });
}
