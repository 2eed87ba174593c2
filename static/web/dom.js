/**
 * An element that the page is known to have.
 * @param {string} selector
 * @returns {HTMLElement}
 */
export function element(selector) {
  const found = document.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return found;
}

/**
 * Leaves unchanged text alone, so a screen reader keeps its place and repeats nothing.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
