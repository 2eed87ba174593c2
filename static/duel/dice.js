/** Throws dice on the table. They come to rest as templates/games/duel/room.html draws them. */

import { move, paced } from "../runs/motion.js";

/** @import { DuelDeed, DuelDie as Die } from "#api" */

/** Dice with fewer sides than this are cubes with pips. */
const MANY_SIDES = 10;
const HIDDEN_FACES = ["Y(90deg)", "Y(180deg)", "Y(270deg)", "X(90deg)", "X(270deg)"];
const FLICKER_MS = 70;

export function clearTable() {
  for (const place of document.querySelectorAll(".throw")) place.replaceChildren();
}

/**
 * Lays a deed's dice and verdict in front of whoever did it.
 * @param {DuelDeed} deed
 * @param {number} duration Of the roll, in milliseconds.
 * @returns {() => void} Brings the dice to rest.
 */
export function throwDice({ by, kind, lucky, dice, verdict }, duration) {
  const row = make("div", "dice rolling", { kind });
  row.append(...dice.map(drawDie));
  const words = make("p", "verdict");
  words.textContent = verdict;
  document.getElementById(`throw-${by.team}-${by.index}`)?.replaceChildren(row, words);

  const from = by.team === "hero" ? -1 : 1;
  const stops = [...row.querySelectorAll(".die")].map((die, index) =>
    tumble(die, dice[index], from, duration),
  );
  return () => {
    for (const stop of stops) stop();
    row.classList.remove("rolling");
    row.dataset.lucky = String(lucky);
    move(words, { scale: [1.5, 1], opacity: [0, 1] }, 160);
  };
}

/** @param {Die} die */
function drawDie({ role, sides, face, times, plus }) {
  const roll = make("span", `roll ${role}`, { role, sides, times, plus });
  roll.role = "img";
  roll.ariaLabel = `${role} ${face} of ${sides}`;
  const solid = make("span", sides < MANY_SIDES ? "die cube" : "die");
  solid.append(make("i", "", { face }));
  roll.append(solid);
  return roll;
}

/**
 * A cube turns over in three dimensions. Any other die spins, with its number flickering.
 * @param {Element} solid
 * @param {Die} die
 * @param {number} from -1 for the left, 1 for the right.
 * @param {number} duration In milliseconds.
 * @returns {() => void} Stops it.
 */
function tumble(solid, { sides, face }, from, duration) {
  const top = solid.children[0];
  const anyFace = () => 1 + Math.floor(Math.random() * sides);
  const turns = () => 360 + Math.random() * 300;
  let flicker = 0;
  let start = `rotateX(0) rotateY(0) rotateZ(${from * turns()}deg)`;
  if (sides < MANY_SIDES) {
    start = `rotateX(${turns()}deg) rotateY(${from * turns()}deg) rotateZ(${from * 90}deg)`;
    for (const turn of HIDDEN_FACES) {
      const side = make("i", "", { face: anyFace() });
      side.style.transform = `rotate${turn}`;
      solid.append(side);
    }
  } else {
    flicker = setInterval(() => top.setAttribute("data-face", `${anyFace()}`), paced(FLICKER_MS));
  }
  const bounces = [
    { translate: `${from * 170}% -130%`, easing: "ease-in" },
    { translate: `${from * 70}% 0`, offset: 0.45, easing: "ease-out" },
    { translate: `${from * 35}% -40%`, offset: 0.68, easing: "ease-in" },
    { translate: `${from * 6}% 0`, offset: 0.9 },
    { translate: "0 0" },
  ];
  move(solid, bounces, duration);
  move(solid, { transform: [start, "rotateX(0) rotateY(0) rotateZ(0)"] }, duration);
  return () => {
    clearInterval(flicker);
    for (const animation of solid.getAnimations()) animation.cancel();
    top.setAttribute("data-face", `${face}`);
    solid.replaceChildren(top);
  };
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {Record<string, string | number>} [data]
 */
function make(tag, className, data = {}) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  Object.assign(made.dataset, data);
  return made;
}
