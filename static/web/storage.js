/** JSON kept in this browser. With storage blocked, nothing is kept. */

/**
 * @param {string} key
 * @returns {unknown} Null if there is none.
 */
export function load(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {object | null} value Null removes it.
 */
export function store(key, value) {
  try {
    if (value) localStorage.setItem(key, JSON.stringify(value));
    else localStorage.removeItem(key);
  } catch {
    // The value lasts as long as the page.
  }
}
