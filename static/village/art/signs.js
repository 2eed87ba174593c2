/** What is drawn over the map to help: names, the way to the errand, and the route of a tap. */

import { fill, sprite, TILE } from "./pixels.js";

/**
 * @typedef {import("./pixels.js").Context} Context
 * @typedef {import("../world.js").Spot} Spot
 */

/** In CSS pixels, whatever the zoom. */
const LETTERING = 13;
const MARKER = sprite(
  [
    "..ooooo..",
    "..oyyyo..",
    "..oyyyo..",
    "oooyyyooo",
    "oyyyyyyyo",
    ".oyyyyyo.",
    "..oyyyo..",
    "...oyo...",
    "....o....",
  ],
  { o: "#3a2418", y: "#ffd84d" },
);

/**
 * @param {Context} context
 * @param {import("../world.js").House} house
 * @param {import("../camera.js").Camera} camera
 * @param {boolean} isWanted
 */
export function drawNameplate(context, { owner, door }, { scale }, isWanted) {
  const size = LETTERING / scale;
  const name = scale < 0.8 ? owner.split(" ")[0] : owner;
  const [x, y] = [(door.x + 0.5) * TILE, (door.y - 3) * TILE - size * 0.4];
  context.font = `700 ${size}px "Alegreya Sans", sans-serif`;
  const width = context.measureText(name).width + size;
  context.beginPath();
  context.roundRect(x - width / 2, y - size * 0.68, width, size * 1.36, size * 0.35);
  context.fillStyle = isWanted ? "#ffd84d" : "#2b1a1ed9";
  context.fill();
  context.fillStyle = isWanted ? "#2b1a1e" : "#fff6dc";
  context.fillText(name, x - (width - size) / 2, y + size * 0.3);
}

/**
 * A marker over the door, and an arrow at the walker's side until it is near.
 * @param {Context} context
 * @param {Spot} walker In pixels.
 * @param {Spot} door In tiles.
 * @param {number} time
 */
export function drawPointer(context, walker, door, time) {
  const bob = Math.round(1.5 * Math.sin(time / 200));
  context.drawImage(MARKER, door.x * TILE + 4, door.y * TILE - 17 + bob);
  const [east, south] = [door.x * TILE - walker.x, (door.y + 1) * TILE - walker.y];
  if (Math.hypot(east, south) < 4 * TILE) return;
  context.save();
  context.translate(walker.x + TILE / 2, walker.y + TILE / 2 - 1);
  context.rotate(Math.atan2(south, east));
  context.translate(19 + bob, 0);
  Object.assign(context, { fillStyle: "#ffd84d", strokeStyle: "#3a2418", lineJoin: "round" });
  const arrow = new Path2D("M6 0-3-5-1 0-3 5z");
  context.fill(arrow);
  context.stroke(arrow);
  context.restore();
}

/**
 * @param {Context} context
 * @param {Spot[]} route
 */
export function drawRoute(context, route) {
  route.forEach(({ x, y }, index) => {
    const size = index === route.length - 1 ? 6 : 2;
    const [left, top] = [x, y].map((tile) => (tile + 0.5) * TILE - size / 2);
    fill(context, "#1d4a2c80", left, top + 1, size, size);
    fill(context, "#ffffff", left, top, size, size);
  });
}
