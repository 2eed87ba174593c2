/** The walker, and the owners who come to their doors. */

import { disc, fill, SeededRandom, SHADOW, sprite, TILE } from "./pixels.js";

/**
 * @typedef {import("./pixels.js").Context} Context
 * @typedef {Extract<import("#api").VillageEvent, {house: object}>["type"]} DoorEvent
 */

const OUTLINE = "#2b1a1e";
const HAT = [
  "....oooooo..f.",
  "...ohHHhhhoff.",
  "..ohHhhhhhhfo.",
  ".ohhhhhhhhhhho",
  ".odddddddddddo",
];
const COAT = [
  "..otTTttttto..",
  "..otTtttttto..",
  "..obbbggbbbo..",
  "..otttttttto..",
  "...oooooooo...",
];
const FACES = {
  s: ["..orrsrrsrro..", "..orsessesro..", "..ossessesso..", "...ocssssco..."],
  n: ["..orrrrrrrro..", "..orrrrrrrro..", "..osrrrrrrso..", "...orrrrrro..."],
  e: ["..orrrrrssro..", "..orrrsssseo..", "..orrrsssseso.", "...orrscsso..."],
};
const COLOURS = {
  o: OUTLINE,
  h: "#e03e3a",
  H: "#ff8468",
  d: "#9c2530",
  f: "#fff6dc",
  r: "#7a4422",
  s: "#ffd3a6",
  c: "#f59d8a",
  e: OUTLINE,
  t: "#3563c9",
  T: "#6b9af0",
  b: "#5e3a20",
  g: "#ffd84d",
};
/** @param {"n" | "e" | "s"} facing */
const figure = (facing, colours = COLOURS) => sprite([...HAT, ...FACES[facing], ...COAT], colours);
/** @type {Record<string, OffscreenCanvas>} Facing west is facing east in a mirror. */
const WALKER = { n: figure("n"), e: figure("e"), s: figure("s"), w: figure("e") };
const PACK = sprite([".oooooo.", "ollyyllo", "oyyyyyyo", "opplyppo", "opplyppo", ".oooooo."], {
  o: OUTLINE,
  l: "#f3dfae",
  p: "#d6ab6a",
  y: "#a8703c",
});
const INKS = { k: OUTLINE, w: "#fffaf0", r: "#e8403c", b: "#3563c9", g: "#e08a12" };
const HEART = [".rr.rr.", "rrrrrrr", "rrrrrrr", ".rrrrr.", "..rrr..", "...r...", "......."];
/** @type {Record<string, OffscreenCanvas>} By the type of event. */
const BUBBLES = {
  asked: bubble(["..ggg..", "..ggg..", "..ggg..", "...g...", ".......", "..ggg..", "..ggg.."]),
  wrong_door: bubble([".bbbbb.", "bb...bb", "....bb.", "...bb..", "...bb..", ".......", "...bb.."]),
  delivered: bubble(HEART),
};
const CONFETTI = ["#ffd84d", "#ff8fb0", "#ffffff", "#8fd0ee"];

/** @type {Map<string, OffscreenCanvas>} */
const owners = new Map();

/** @param {string[]} mark Seven pixels square. */
function bubble(mark) {
  const inside = mark.map((row) => `kww${row.replaceAll(".", "w")}wwk`);
  const [top, blank] = [".kkkkkkkkkkk.", "kwwwwwwwwwwwk"];
  return sprite(
    [top, blank, ...inside, blank, "kwwkkkkkkkkk.", "kwk..........", "kk..........."],
    INKS,
  );
}

/**
 * @param {Context} context
 * @param {import("../world.js").Spot} tile Its north-west corner, in pixels.
 * @param {import("../walker.js").Walker} walker
 * @param {number} left How much of the step is left, from 1 to 0.
 * @param {boolean} isCarrying
 */
export function drawWalker(context, { x, y }, { facing, strides }, left, isCarrying) {
  const swing = left > 0.3 ? (strides % 2) * 2 - 1 : 0;
  const isSideways = facing === "e" || facing === "w";
  const top = -2 - Math.abs(swing);
  context.save();
  context.translate(x + TILE / 2, y);
  disc(context, SHADOW, 0, 14, 7, 2);
  if (facing === "w") context.scale(-1, 1);
  for (const side of [-1, 1]) {
    const foot = isSideways ? side * (1 + 2 * Math.abs(swing)) - 2 : side * 2 - 2;
    const length = side === swing ? 3 : 5;
    fill(context, OUTLINE, foot, 10, 4, length);
    fill(context, "#8a5a32", foot + 1, 10, 2, length - 1);
  }
  if (isCarrying && isSideways) context.drawImage(PACK, -10, top + 7);
  context.drawImage(WALKER[facing], -7, top);
  for (const side of isSideways ? [0] : [-1, 1]) {
    const [hand, lift] = isSideways ? [swing * 2 - 1, 0] : [side * 5 - 1, side * swing];
    fill(context, OUTLINE, hand - 1, top + 9 + lift, 4, 4);
    fill(context, COLOURS.s, hand, top + 10 + lift, 2, 2);
  }
  if (isCarrying && !isSideways) context.drawImage(PACK, -4, top + (facing === "n" ? 8 : 9));
  context.restore();
}

/** @param {string} owner */
function dress(owner) {
  const random = new SeededRandom(owner);
  const [h, H, d] = random.pick([
    ["#efe8dc", "#ffffff", "#b9b0a0"],
    ["#4f9a55", "#86cf7a", "#2c6a3c"],
    ["#d6ab55", "#ecca78", "#94672e"],
    ["#7a5aa8", "#a98ad6", "#523a7a"],
  ]);
  const s = random.pick(["#ffd3a6", "#e0a878", "#a8703c"]);
  const r = random.pick(["#3a2418", "#c9772e", "#cfc8c0", "#e8c560"]);
  const t = random.pick(["#b5473c", "#3f8a55", "#c9913a", "#8a5aa8"]);
  return figure("s", { ...COLOURS, h, H, d, f: d, s, c: s, r, t, T: t });
}

/**
 * The owner in the open door, and what they think of the knock.
 * @param {Context} context
 * @param {import("../world.js").House} house
 * @param {DoorEvent} kind The type of event.
 * @param {number} elapsed In milliseconds; 0 for a still picture.
 */
export function drawAnswer(context, { owner, door }, kind, elapsed) {
  const [x, y] = [(door.x + 0.5) * TILE, door.y * TILE];
  const portrait = owners.get(owner) ?? dress(owner);
  owners.set(owner, portrait);
  disc(context, "#ffcf70", x, y, 6, 5);
  fill(context, "#ffcf70", x - 6, y, 12, 15);
  const isGlad = kind === "delivered";
  const hop = isGlad ? Math.round(2 * Math.abs(Math.sin(elapsed / 110))) : 0;
  context.drawImage(portrait, x - 7, y - hop);
  context.drawImage(BUBBLES[kind], x + 6, y - 14 - Math.min(Math.round(elapsed / 50), 3));
  if (!isGlad || !elapsed || elapsed > 1100) return;
  const seconds = elapsed / 1000;
  for (let piece = 0; piece < 24; piece++) {
    const [angle, speed] = [(piece / 23) * Math.PI, 45 + ((piece * 37) % 40)];
    const across = Math.cos(angle) * speed * seconds * 0.7;
    const down = 70 * seconds ** 2 - Math.sin(angle) * speed * seconds;
    fill(
      context,
      CONFETTI[piece % CONFETTI.length],
      Math.round(x + across),
      Math.round(y + down),
      2,
      2,
    );
  }
}
