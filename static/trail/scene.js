/** Shows one event on the page. Each carries how things stood after it, so no rule is needed here. */

import { float, move, paced } from "../runs/motion.js";
import { element } from "../web/dom.js";
import { sound } from "./sounds.js";

/** @import { TrailEvent, TrailSnapshot as Snapshot, TrailStoredEvent as Event, TrailWork } from "#api" */

/** @type {Record<TrailWork, number>} */
const DAY_MS = { travel: 380, rest: 170, hunt: 120 };
const CROSSING_MS = 1500;
const CATCH_MS = 520;
const READING_MS = { least: 500, perLetter: 16 };
/** @type {Event["type"][]} The stage that follows these tells of them itself. */
const ARRIVALS = ["faced", "reached", "ended"];

/** @param {Event} event */
export function animateEvent(event) {
  if (event.type === "abandoned") return;
  const scene = element("#vista");
  if (event.type === "day") passDay(scene, event);
  else showHappening(scene, event);
  rollTo(scene, event.after.travelled);
  showFigures(scene, event.after);
  showParty(scene, event);
  showRoute(scene, event.after);
  if (event.type === "died") showGrave(scene, event.who, event.after.travelled);
  sound(event);
}

/**
 * @param {Event} event
 * @returns {number} How long it should be left in view, in milliseconds.
 */
export function duration(event) {
  const { type, text = "" } = event;
  if (type === "caught") return CATCH_MS;
  if (ARRIVALS.includes(type) || type === "halted") return 0;
  if (type !== "day") return READING_MS.least + text.length * READING_MS.perLetter;
  const { work, after } = event;
  const { leap, from } = element("#vista").dataset;
  const isCrossing = work === "travel" && leap !== "0" && after.travelled === Number(from) + 1;
  return isCrossing ? CROSSING_MS : DAY_MS[work];
}

/**
 * @param {HTMLElement} scene
 * @param {number} travelled
 * @returns {number} How many days' worth of land has gone by since the scene was drawn.
 */
function strides(scene, travelled) {
  const days = travelled - Number(scene.dataset.from);
  return days && days + Number(scene.dataset.leap);
}

/**
 * @param {HTMLElement} scene
 * @param {Event & {type: "day"}} event
 */
function passDay(scene, event) {
  scene.dataset.work = event.work;
  scene.style.setProperty("--day", `${paced(duration(event))}ms`);
}

/**
 * @param {HTMLElement} scene
 * @param {number} travelled
 */
function rollTo(scene, travelled) {
  for (const layer of scene.querySelectorAll(".layer")) {
    if (!(layer instanceof SVGElement)) continue;
    layer.style.translate = `${-strides(scene, travelled) * Number(layer.dataset.stride)}px`;
  }
}

/**
 * @param {HTMLElement} scene
 * @param {Event} event
 */
function showHappening(scene, event) {
  if (scene.dataset.work === "travel") scene.dataset.work = "halt";
  showCaption(event);
  move(element("#caption"), { opacity: [0.3, 1] }, 200);
}

/** @param {Event} event */
export function showCaption(event) {
  const caption = element("#caption");
  caption.textContent = ARRIVALS.includes(event.type) ? "" : (event.text ?? "");
  caption.dataset.kind = event.type === "abandoned" ? "" : event.kind;
}

/**
 * @param {HTMLElement} scene
 * @param {Snapshot} now
 */
function showFigures(scene, { day, travelled, season, region, stores }) {
  Object.assign(scene.dataset, { season, region });
  const figures = {
    food: stores.food,
    medicine: stores.medicine,
    pelts: stores.pelts,
    day,
    season,
    region,
    "to-go": Number(scene.dataset.length) - travelled,
    "winter-in": Math.max(Number(scene.dataset.winter) - day, 0),
  };
  for (const [name, value] of Object.entries(figures)) {
    element(`[data-shows="${name}"]`).textContent = String(value);
  }
}

/**
 * @param {HTMLElement} scene
 * @param {TrailEvent} event
 */
function showParty(scene, event) {
  const now = event.after;
  now.health.forEach((health, who) => {
    const card = element(`.traveller[data-who="${who}"]`);
    const figure = element(`.traveller[data-who="${who}"] .health`);
    const change = health - Number(figure.textContent);
    if (change && event.type !== "day") {
      float(card, change > 0 ? `+${change}` : `−${-change}`, change > 0 ? "good" : "harm");
    }
    if ("who" in event && event.who === who && event.kind === "bad") {
      move(card, { translate: ["0", "-5px", "5px", "-3px", "0"] }, 350);
    }
    figure.textContent = String(health);
    card.dataset.danger = String(health <= Number(scene.dataset.danger));
    for (const bar of card.querySelectorAll(".bar rect")) bar.setAttribute("width", `${health}%`);
    for (const part of document.querySelectorAll(`[data-who="${who}"]:not(.grave)`)) {
      part.setAttribute("data-dead", String(health === 0));
      part.setAttribute("data-sick", String(now.sick[who]));
    }
  });
}

/**
 * @param {HTMLElement} scene
 * @param {Snapshot} now
 */
function showRoute(scene, { day, travelled }) {
  const frost = Math.min((100 * day) / Number(scene.dataset.winter), 100);
  document.querySelector("#frost")?.setAttribute("x", `${frost}%`);
  const days = [...document.querySelectorAll("#route-days circle")].slice(0, travelled + 1);
  for (const dot of days) dot.classList.add("passed");
  for (const axis of ["x", "y"]) {
    const place = days[travelled].getAttribute(`c${axis}`) ?? "";
    document.querySelector("#route-wagon")?.setAttribute(axis, place);
  }
}

/**
 * @param {HTMLElement} scene
 * @param {number} who
 * @param {number} travelled
 */
function showGrave(scene, who, travelled) {
  const [beside, onMap] = document.querySelectorAll(`.grave[data-who="${who}"]`);
  const gone = strides(scene, travelled) * Number(beside.parentElement?.dataset.stride);
  beside.setAttribute("x", String(Number(beside.getAttribute("x")) + gone));
  onMap.setAttribute("x", `${travelled}%`);
  for (const grave of [beside, onMap]) grave.setAttribute("data-dead", "true");
}
