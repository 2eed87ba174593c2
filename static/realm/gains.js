/** Floats what my hero has just gained over their tile. */

import { reducedMotion } from "../web/dom.js";

let known = read();

function read() {
  const { level, xp, coins } = document.getElementById("hero")?.dataset ?? {};
  return { level: Number(level), xp: Number(xp), coins: Number(coins) };
}

export function showGains() {
  const [was, now] = [known, read()];
  known = now;
  if (now.level > was.level) float("level", `Level ${now.level}!`);
  else if (now.xp > was.xp) float("xp", `+${now.xp - was.xp} XP`);
  const coins = now.coins - was.coins;
  if (coins > 0) float("loot", `+${coins} ${coins === 1 ? "coin" : "coins"}`);
}

/**
 * @param {string} kind
 * @param {string} textContent
 */
function float(kind, textContent) {
  const tile = document.querySelector(".tile.mine")?.getBoundingClientRect();
  if (!tile || document.hidden || reducedMotion.matches) return;
  const gain = document.createElement("span");
  Object.assign(gain, { textContent, className: `gain gain-${kind}`, ariaHidden: "true" });
  gain.style.setProperty("--x", `${tile.x + tile.width / 2}px`);
  gain.style.top = `${tile.y + scrollY}px`;
  gain.addEventListener("animationend", () => gain.remove());
  document.body.append(gain);
}
