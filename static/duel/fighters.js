/** Animates the Duel's events on the fighters and the table. */

import { dispatch } from "../runs/events.js";
import { float, move } from "../runs/motion.js";
import { clearTable, throwDice } from "./dice.js";
import { rattle, sound } from "./sounds.js";

/** @import { DuelDeed, DuelSeat as Seat, DuelStoredEvent as Event } from "#api" */

const ROLL_MS = 520;
const FIREBALL_MS = 300;
/** @type {DuelDeed["kind"][]} */
const ATTACKS = ["hit", "miss", "glance", "parry"];

/** @type {import("../runs/events.js").Handlers<Event>} */
const ANIMATIONS = {
  round_began: clearTable,
  acted: showDeed,
  fell({ who }) {
    fighter(who)?.classList.add("down");
    fighter(who)?.classList.remove("primed");
  },
  fled({ hp }) {
    const hero = /** @type {Seat} */ ({ team: "hero", index: 0 });
    move(body(hero), { translate: ["0", "-50% 25%", "0"], opacity: [1, 0.2, 1] }, 420);
    showGauge(hero, "hp", hp);
  },
  met() {
    for (const foe of document.querySelectorAll(".team.foe .body"))
      move(foe, { translate: ["90%", "0"], opacity: [0, 1] }, 320);
  },
  won() {
    for (const hero of document.querySelectorAll(".team.hero .body"))
      move(hero, { translate: ["0", "0 -14%", "0", "0 -8%", "0"] }, 520);
  },
};

/**
 * A deed's dice roll first, and only then does its blow land.
 * @param {Event} event
 * @param {import("../runs/motion.js").Pacer} pacer
 * @param {number} [timeScale] What its times are multiplied by.
 */
export async function animateEvent(event, pacer, timeScale = 1) {
  if (event.type === "acted") {
    const settle = throwDice(event, ROLL_MS * timeScale);
    if (event.dice.length > 0) {
      rattle();
      await pacer.wait(ROLL_MS * timeScale);
    }
    if (event.kind === "fireball") await throwFireball(event, pacer);
    settle();
  }
  dispatch(ANIMATIONS, event);
  sound(event);
}

/** @param {DuelDeed} deed */
function showDeed({ kind, by, on, amount, hp, mp, lucky, riposte }) {
  showGauge(on, "hp", hp);
  showGauge(by, "mp", mp);
  if (ATTACKS.includes(kind)) {
    fighter(by)?.classList.remove("primed");
    const reach = `translateX(${forward(by) * 50}%) rotate(${forward(by) * 10}deg)`;
    move(body(by), { transform: ["none", reach, "none"], offset: [0, 0.3, 1] }, 300);
  }
  if (kind === "hit" || kind === "fireball") {
    const great = lucky || riposte || kind === "fireball";
    const recoil = ["0", `${forward(on) * (great ? -18 : -9)}%`, "0"];
    move(body(on), { translate: recoil, filter: ["none", "brightness(2.4)", "none"] }, 300);
    float(body(on), `−${amount}`, on.team === "hero" ? "harm" : great ? "great" : "");
    if (great) move(document.querySelector(".tavern"), { translate: ["-5px", "4px", "0"] }, 220);
  } else if (kind === "miss" || kind === "glance") {
    move(body(on), { translate: ["0", `${forward(on) * -20}% -6%`, "0"] }, 300);
  } else if (kind === "parry") {
    fighter(on)?.classList.add("primed");
    float(body(on), "Parry!", "word");
  } else if (kind === "block") {
    move(body(by), { scale: [1, 0.88, 1] }, 260);
  } else {
    move(body(on), { filter: ["none", "drop-shadow(0 0 1.5rem #6fe0a0)", "none"] }, 450);
    float(body(on), `+${amount}`, kind === "magic_potion" ? "word" : "good");
  }
}

/**
 * @param {DuelDeed} deed
 * @param {import("../runs/motion.js").Pacer} pacer
 */
async function throwFireball({ by, on }, pacer) {
  const [from, to] = [by, on].map((seat) => body(seat)?.getBoundingClientRect());
  if (!from || !to) return;
  const ball = document.createElement("span");
  ball.className = "fireball";
  body(by)?.after(ball);
  const flight = ["0 0", `${to.x - from.x}px ${to.y - from.y}px`];
  move(ball, { translate: flight, scale: [0.3, 1.2] }, FIREBALL_MS, "forwards");
  await pacer.wait(FIREBALL_MS);
  ball.remove();
}

/**
 * @param {Seat} seat
 * @param {"hp" | "mp"} kind
 * @param {number} value
 */
function showGauge(seat, kind, value) {
  const gauge = fighter(seat)?.querySelector(`.gauge.${kind}`);
  if (!gauge) return;
  const percent = (100 * value) / Number(gauge.getAttribute("data-most"));
  for (const bar of gauge.querySelectorAll("rect")) bar.setAttribute("width", `${percent}%`);
  gauge.querySelector(".now")?.replaceChildren(`${value}`);
}

/** @param {Seat} seat */
function fighter({ team, index }) {
  return document.getElementById(`${team}-${index}`);
}

/** @param {Seat} seat */
function body(seat) {
  return fighter(seat)?.querySelector(".body") ?? null;
}

/** @param {Seat} seat */
function forward({ team }) {
  return team === "hero" ? 1 : -1;
}
