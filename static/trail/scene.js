/** Shows one event on the page. Each carries how things stood after it, so no rule is needed here. */

import { float, move, paced } from "../runs/motion.js";
import { element } from "../web/dom.js";
import { sound } from "./sounds.js";

/**
 * @typedef {import("../runs/connection.js").RunEvent} RunEvent
 * @typedef {{day: number, travelled: number, season: string, region: string,
 *   stores: Record<string, number>, health: number[], sick: boolean[]}} Snapshot
 */

/** @type {Record<string, number>} */
const DAY_MS = { travel: 380, rest: 170, hunt: 120 };
const CROSSING_MS = 1500;
const CATCH_MS = 520;
const READING_MS = { least: 500, perLetter: 16 };
/** The stage that follows these tells of them itself. */
const ARRIVALS = ["faced", "reached", "ended", "halted"];

/** @param {RunEvent} event */
export function enact(event) {
  if (!event.after) return;
  const vista = element("#vista");
  if (event.type === "day") passDay(vista, event);
  else tell(vista, event);
  rollTo(vista, event.after.travelled);
  showFigures(vista, event.after);
  showParty(vista, event);
  showRoute(vista, event.after);
  if (event.type === "died") digGrave(vista, event.who, event.after.travelled);
  sound(event);
}

/**
 * @param {RunEvent} event
 * @returns {number} How long it should be left in view, in milliseconds.
 */
export function duration({ type, work, after, text = "" }) {
  if (type === "caught") return CATCH_MS;
  if (ARRIVALS.includes(type)) return 0;
  if (type !== "day") return READING_MS.least + text.length * READING_MS.perLetter;
  const { leap, from } = element("#vista").dataset;
  const isCrossing = work === "travel" && leap !== "0" && after.travelled === Number(from) + 1;
  return isCrossing ? CROSSING_MS : DAY_MS[work];
}

/**
 * @param {HTMLElement} vista
 * @param {number} travelled
 * @returns {number} How many days' worth of land has gone by since the scene was drawn.
 */
function strides(vista, travelled) {
  const days = travelled - Number(vista.dataset.from);
  return days && days + Number(vista.dataset.leap);
}

/**
 * @param {HTMLElement} vista
 * @param {RunEvent} event
 */
function passDay(vista, event) {
  vista.dataset.work = event.work;
  vista.style.setProperty("--day", `${paced(duration(event))}ms`);
}

/**
 * @param {HTMLElement} vista
 * @param {number} travelled
 */
function rollTo(vista, travelled) {
  for (const layer of vista.querySelectorAll(".layer")) {
    if (!(layer instanceof SVGElement)) continue;
    layer.style.translate = `${-strides(vista, travelled) * Number(layer.dataset.stride)}px`;
  }
}

/**
 * @param {HTMLElement} vista
 * @param {RunEvent} event
 */
function tell(vista, { type, kind, text = "" }) {
  if (vista.dataset.work === "travel") vista.dataset.work = "halt";
  const caption = element("#caption");
  caption.textContent = ARRIVALS.includes(type) ? "" : text;
  caption.dataset.kind = kind;
  move(caption, { opacity: [0.3, 1] }, 200);
}

/**
 * @param {HTMLElement} vista
 * @param {Snapshot} now
 */
function showFigures(vista, { day, travelled, season, region, stores }) {
  Object.assign(vista.dataset, { season, region });
  const figures = {
    ...stores,
    day,
    season,
    region,
    "to-go": Number(vista.dataset.length) - travelled,
    "winter-in": Math.max(Number(vista.dataset.winter) - day, 0),
  };
  for (const [name, value] of Object.entries(figures)) {
    element(`[data-shows="${name}"]`).textContent = String(value);
  }
}

/**
 * @param {HTMLElement} vista
 * @param {RunEvent} event
 */
function showParty(vista, event) {
  /** @type {Snapshot} */
  const now = event.after;
  now.health.forEach((health, who) => {
    const card = element(`.traveller[data-who="${who}"]`);
    const figure = element(`.traveller[data-who="${who}"] .health`);
    const change = health - Number(figure.textContent);
    if (change && event.type !== "day") {
      float(card, change > 0 ? `+${change}` : `−${-change}`, change > 0 ? "good" : "harm");
    }
    if (event.who === who && event.kind === "bad") {
      move(card, { translate: ["0", "-5px", "5px", "-3px", "0"] }, 350);
    }
    figure.textContent = String(health);
    card.dataset.danger = String(health <= Number(vista.dataset.danger));
    for (const bar of card.querySelectorAll(".bar rect")) bar.setAttribute("width", `${health}%`);
    for (const part of document.querySelectorAll(`[data-who="${who}"]:not(.grave)`)) {
      part.setAttribute("data-dead", String(health === 0));
      part.setAttribute("data-sick", String(now.sick[who]));
    }
  });
}

/**
 * @param {HTMLElement} vista
 * @param {Snapshot} now
 */
function showRoute(vista, { day, travelled }) {
  const frost = Math.min((100 * day) / Number(vista.dataset.winter), 100);
  document.querySelector("#frost")?.setAttribute("x", `${frost}%`);
  const days = [...document.querySelectorAll("#route-days circle")].slice(0, travelled + 1);
  for (const dot of days) dot.classList.add("passed");
  for (const axis of ["x", "y"]) {
    const place = days[travelled].getAttribute(`c${axis}`) ?? "";
    document.querySelector("#route-wagon")?.setAttribute(axis, place);
  }
}

/**
 * @param {HTMLElement} vista
 * @param {number} who
 * @param {number} travelled
 */
function digGrave(vista, who, travelled) {
  const [beside, onMap] = document.querySelectorAll(`.grave[data-who="${who}"]`);
  const gone = strides(vista, travelled) * Number(beside.parentElement?.dataset.stride);
  beside.setAttribute("x", String(Number(beside.getAttribute("x")) + gone));
  onMap.setAttribute("x", `${travelled}%`);
  for (const grave of [beside, onMap]) grave.setAttribute("data-dead", "true");
}
