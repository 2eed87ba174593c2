/** The information bar under the map. */

import { element, setText } from "../web/dom.js";

/** @param {import("./world.js").Place} place */
export function placeWords({ row, column }) {
  return `Row ${row}, column ${column}`;
}

/**
 * @param {import("./world.js").VillageMap} map
 * @param {import("./village.js").Progress} progress
 * @param {Record<string, string>} goods The address of each one's picture.
 */
export function showBar(map, { errand, errand_steps, delivered, score = null, message }, goods) {
  const texts = {
    delivered: String(delivered),
    tally:
      score === null
        ? ` of ${element("#tally").dataset.round}`
        : ` · score ${score.toLocaleString("en-GB")}`,
    "here-name": map.name,
    here: placeWords(map.place),
    "errand-name": errand ? `To ${errand.to.owner}` : "No errand",
    errand: errand ? placeWords(errand.place) : "Knock at any door",
    "steps-name": errand ? `Shortest: ${errand.shortest}` : "Steps",
    steps: errand ? `${errand_steps} step${errand_steps === 1 ? "" : "s"}` : "Not counted",
    message,
  };
  for (const [id, text] of Object.entries(texts)) setText(element(`#${id}`), text);
  const picture = element("#good");
  picture.dataset.idle ??= picture.getAttribute("src") ?? "";
  const address = errand ? goods[errand.good] : picture.dataset.idle;
  if (picture.getAttribute("src") !== address) picture.setAttribute("src", address);
}
