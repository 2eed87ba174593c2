/** Makes the Copy buttons beside links work. */

const CONFIRM_MS = 2000;

// A server that does not know its public address gives only a path, which the browser can complete.
function completeLinks() {
  for (const field of document.querySelectorAll('input[readonly][value^="/"]')) {
    field.setAttribute("value", location.origin + field.getAttribute("value"));
  }
}

completeLinks();
new MutationObserver(completeLinks).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["value"],
});

document.addEventListener("click", async ({ target: button }) => {
  if (!(button instanceof HTMLElement && button.dataset.copy)) return;
  const field = document.getElementById(button.dataset.copy);
  if (!(field instanceof HTMLInputElement)) return;
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    button.textContent = "Copied";
  } catch {
    // Plain HTTP has no clipboard, so the link is left selected.
    button.textContent = "Selected";
  }
  setTimeout(() => button.replaceChildren("Copy"), CONFIRM_MS);
});
