/** The whole world at a glance: beside the map, and with the walker's trail at the end of a run. */

import { element } from "../web/dom.js";
import { fill, paintOffscreen } from "./art/pixels.js";
import { placeWords } from "./bar.js";
import { corner, MAP_HEIGHT, MAP_WIDTH, SHRUB, spotsOf, WATER, World } from "./world.js";

/** @typedef {import("./world.js").Spot} Spot */

/** In pixels, across the world's longer side. */
const SPAN = 720;
const THUMB = 140;

/**
 * Gives a canvas the world's shape, and a context that draws in tiles.
 * @param {HTMLElement} target
 * @param {World} world
 */
function prepare(target, world) {
  const canvas = /** @type {HTMLCanvasElement} */ (target);
  const [width, height] = [world.columns * MAP_WIDTH, world.rows * MAP_HEIGHT];
  const scale = Math.max(Math.round(SPAN / Math.max(width, height)), 2);
  [canvas.width, canvas.height] = [width * scale, height * scale];
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(scale, scale);
  context.imageSmoothingEnabled = false;
  const land = paintOffscreen(width, height, (context) => {
    for (const map of world.maps) {
      const { x, y } = corner(map);
      const isDark = (map.place.row + map.place.column) % 2;
      fill(context, isDark ? "#86c45a" : "#97d166", x, y, MAP_WIDTH, MAP_HEIGHT);
      for (const spot of spotsOf(map, SHRUB)) fill(context, "#3f8746", spot.x, spot.y);
      for (const spot of spotsOf(map, WATER)) fill(context, "#4a9be0", spot.x, spot.y);
      for (const { door } of map.houses) {
        fill(context, "#a8703c", door.x - 2, door.y - 3, 5, 2);
        fill(context, "#e8c795", door.x - 2, door.y - 1, 5, 2);
        fill(context, "#3a2418", door.x, door.y);
      }
    }
  });
  // Marks are bolder on a map the size of a thumb.
  const unit = Math.max(width, height) / (canvas.clientWidth < THUMB ? 50 : 100);
  return { context, land, unit };
}

export class WorldMap {
  #canvas = element("#atlas");
  #world;
  #surface;

  /** @param {World} world */
  constructor(world) {
    this.#world = world;
    this.#surface = prepare(this.#canvas, world);
  }

  /**
   * @param {Spot} at
   * @param {import("./world.js").Errand | null} errand
   */
  show(at, errand) {
    const { context, land, unit } = this.#surface;
    const here = this.#world.mapAt(at);
    context.drawImage(land, 0, 0);
    for (const map of this.#world.maps) {
      const { x, y } = corner(map);
      if (map !== here) fill(context, "#0f0c1455", x, y, MAP_WIDTH, MAP_HEIGHT);
    }
    if (errand) {
      const { x, y } = corner(this.#world.mapAt(errand.to.door));
      context.strokeStyle = "#ffd84d";
      context.lineWidth = unit * 1.2;
      context.strokeRect(
        x + unit * 0.6,
        y + unit * 0.6,
        MAP_WIDTH - unit * 1.2,
        MAP_HEIGHT - unit * 1.2,
      );
      this.#mark(errand.to.door, "#ffd84d", "#3a2418", true);
    }
    this.#mark(at, "#e23c3c", "#fff", false);
    // On a phone it lies over a corner of the map, and must not hide the walker.
    const isInCorner = at.x % MAP_WIDTH > MAP_WIDTH * 0.75 && at.y % MAP_HEIGHT < MAP_HEIGHT / 3;
    this.#canvas.classList.toggle("aside", isInCorner);
    const { rows, columns } = this.#world;
    const goal = errand ? ` Your errand: ${placeWords(errand.place)}.` : "";
    this.#canvas.ariaLabel = `The world map, ${columns} across and ${rows} down. You: ${placeWords(here.place)}.${goal}`;
  }

  /**
   * @param {Spot} spot
   * @param {string} colour
   * @param {string} rim
   * @param {boolean} isDiamond
   */
  #mark({ x, y }, colour, rim, isDiamond) {
    const { context, unit } = this.#surface;
    context.save();
    context.translate(x + 0.5, y + 0.5);
    context.rotate(Math.PI / 4);
    context.beginPath();
    context.roundRect(-2.4 * unit, -2.4 * unit, 4.8 * unit, 4.8 * unit, isDiamond ? 0 : 3 * unit);
    Object.assign(context, { fillStyle: colour, strokeStyle: rim, lineWidth: unit });
    context.fill();
    context.stroke();
    context.restore();
  }
}

/** @param {HTMLElement} canvas With the world, the start and the trail as data. */
export function drawFootprints(canvas) {
  const { world: json = "", start = "", trail = "" } = canvas.dataset;
  const world = new World(JSON.parse(json));
  const { context, land, unit } = prepare(canvas, world);
  const spots = world.trace(JSON.parse(start), trail);
  context.drawImage(land, 0, 0);
  context.beginPath();
  for (const { x, y } of spots) context.lineTo(x + 0.5, y + 0.5);
  Object.assign(context, { strokeStyle: "#c22c2ccc", lineWidth: unit * 0.6, lineJoin: "round" });
  context.stroke();
}
