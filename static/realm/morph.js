import { Idiomorph } from "../vendor/idiomorph.js";

/**
 * Makes `root` hold `html`, but leaves what is typed, what is open, and what a script owns.
 * @param {HTMLElement} root
 * @param {string} html
 */
export function morph(root, html) {
  Idiomorph.morph(root, html, {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed: (node) => !(node instanceof Element && node.matches("[data-own]")),
      beforeAttributeUpdated: (name, node) =>
        name !== "open" && !(name === "value" && node.matches("input:not([type=hidden])")),
    },
  });
}
