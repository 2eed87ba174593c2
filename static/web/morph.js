import { Idiomorph } from "../vendor/idiomorph.js";

// Chromium can crash the tab when Idiomorph moves parts of the Realm's page with it.
Reflect.deleteProperty(Element.prototype, "moveBefore");

/**
 * Makes `root` hold `html`, but leaves what is typed, what is open, and what a script owns.
 * @param {HTMLElement} root
 * @param {string} html
 */
export function morph(root, html) {
  const { content } = Object.assign(document.createElement("template"), { innerHTML: html });
  closeGaps(root);
  closeGaps(content);
  Idiomorph.morph(root, [...content.childNodes], {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed: (node) => !(node instanceof Element && node.matches("[data-own]")),
      beforeAttributeUpdated: (name, node) =>
        name !== "open" && !(name === "value" && node.matches("input:not([type=hidden])")),
    },
  });
}

/**
 * To match one blank with a later one, Idiomorph takes out all that lies between and puts it back,
 * which loses its scroll position and any tap that has begun.
 * @param {ParentNode} root
 */
function closeGaps(root) {
  for (const part of root.querySelectorAll("[id]")) {
    for (const beside of [part.previousSibling, part.nextSibling]) {
      if (beside instanceof Text && !beside.data.trim()) beside.remove();
    }
  }
}
