/**
 * Presses the button whose `data-key` names the physical key, whatever the keyboard's layout.
 * @param {HTMLElement} root
 */
export function listenForHotkeys(root) {
  document.addEventListener("keydown", (event) => {
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const { target } = event;
    if (
      target instanceof Element &&
      target.closest("input:not([type=checkbox]), textarea, select, [contenteditable]")
    )
      return;
    const key = CSS.escape(event.code.replace("Numpad", "Digit"));
    const button = root.querySelector(`[data-key="${key}"]:enabled`);
    if (!(button instanceof HTMLElement)) return;
    event.preventDefault();
    button.click();
  });
}
