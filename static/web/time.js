/**
 * @param {number} duration In milliseconds.
 * @returns {Promise<void>}
 */
export function sleep(duration) {
  return new Promise((resume) => setTimeout(resume, duration));
}
