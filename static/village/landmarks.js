/** Where things are, in words: "Around you", and what a screen reader is told along the way. */

import { element, setText } from "../web/dom.js";
import { placeWords } from "./bar.js";
import { corner, DIRECTIONS, GRASS, MAP_HEIGHT, MAP_WIDTH, next, spotsOf, WATER } from "./world.js";

/**
 * @typedef {import("./world.js").Spot} Spot
 * @typedef {import("./world.js").VillageMap} VillageMap
 * @typedef {import("./world.js").Errand} Errand
 *
 * @typedef {object} Landmark
 * @property {string} name
 * @property {string} where
 * @property {boolean} isWanted Whether the errand leads there.
 * @property {() => string} route
 */

export class Landmarks {
  #world;
  #list = element("#landmarks");
  /** @type {Landmark[]} */
  #shown = [];
  /** @type {VillageMap | undefined} */
  #map;
  #tag = "span";

  /** @param {import("./world.js").World} world */
  constructor(world) {
    this.#world = world;
  }

  /**
   * Makes each a button.
   * @param {(route: string) => void} follow
   */
  offer(follow) {
    this.#tag = "button";
    this.#list.addEventListener("click", ({ target }) => {
      const index = [...this.#list.children].findIndex(
        (item) => target instanceof Node && item.contains(target),
      );
      if (index >= 0) follow(this.#shown[index].route());
    });
  }

  /** @param {string} words */
  announce(words) {
    element("#announcer").textContent = words;
  }

  /**
   * @param {Spot} at
   * @param {Errand | null} errand
   */
  show(at, errand) {
    const map = this.#world.mapAt(at);
    this.#shown = [...this.#houses(at, errand), ...this.#exits(at, errand)];
    this.#draw();
    const here = `${map.name}. ${placeWords(map.place)}.`;
    const goal = errand ? `${errand.to.owner}’s door is ${offset(at, errand.to.door)}.` : "";
    const words = [here, goal, this.#pond(at), this.#openWays(at)].filter(Boolean);
    setText(element("#whereabouts"), words.join(" "));
    if (this.#map && this.#map !== map) {
      this.announce(`${here} ${goal}`);
      // The button that led here now stands for something else.
      if (this.#list.contains(document.activeElement))
        element("#field").focus({ preventScroll: true });
    }
    this.#map = map;
  }

  /** Items are reused, so that the focus stays while the distances change. */
  #draw() {
    this.#shown.forEach(({ name, where, isWanted }, index) => {
      const item = this.#list.children[index] ?? this.#addItem();
      const [title, detail] = item.querySelectorAll("b, small");
      setText(title, name);
      setText(detail, where);
      item.classList.toggle("wanted", isWanted);
    });
    for (const spare of [...this.#list.children].slice(this.#shown.length)) {
      if (spare.contains(document.activeElement)) element("#field").focus({ preventScroll: true });
      spare.remove();
    }
  }

  #addItem() {
    const [item, body, title, detail] = ["li", this.#tag, "b", "small"].map((tag) =>
      document.createElement(tag),
    );
    body.append(title, " ", detail);
    item.append(body);
    return this.#list.appendChild(item);
  }

  /**
   * @param {Spot} at
   * @param {Errand | null} errand
   * @returns {Landmark[]}
   */
  #houses(at, errand) {
    return this.#world.mapAt(at).houses.map((house) => ({
      name: house.owner,
      where: offset(at, house.door),
      isWanted: house.owner === errand?.to.owner,
      route: () => this.#world.pathToKnock(at, house),
    }));
  }

  /**
   * @param {Spot} at
   * @param {Errand | null} errand
   * @returns {Landmark[]}
   */
  #exits(at, errand) {
    const map = this.#world.mapAt(at);
    const { x: left, y: top } = corner(map);
    const { row, column } = errand?.place ?? map.place;
    return Object.entries(DIRECTIONS).flatMap(([step, { x, y, name }]) => {
      const beyond = this.#world.beyond(map, step);
      if (!beyond) return [];
      const entry = {
        x: [left - 1, at.x, left + MAP_WIDTH][x + 1],
        y: [top - 1, at.y, top + MAP_HEIGHT][y + 1],
      };
      return {
        name: `${name[0].toUpperCase()}${name.slice(1)} to ${beyond.name}`,
        where: offset(at, entry),
        isWanted: x * (column - map.place.column) + y * (row - map.place.row) > 0,
        route: () => this.#world.pathOut(at, step),
      };
    });
  }

  /** @param {Spot} at */
  #pond(at) {
    const water = spotsOf(this.#world.mapAt(at), WATER);
    return water.length ? `The pond is ${offset(at, water[water.length >> 1])}.` : "";
  }

  /** @param {Spot} at */
  #openWays(at) {
    const open = Object.keys(DIRECTIONS).filter(
      (step) => this.#world.tile(next(at, step)) === GRASS,
    );
    return `You can walk ${open.map((step) => DIRECTIONS[step].name).join(", ")}.`;
  }
}

/**
 * Such as "12 east, 3 north".
 * @param {Spot} from
 * @param {Spot} to
 */
function offset(from, to) {
  const [east, south] = [to.x - from.x, to.y - from.y];
  const parts = [
    east && `${Math.abs(east)} ${east > 0 ? "east" : "west"}`,
    south && `${Math.abs(south)} ${south > 0 ? "south" : "north"}`,
  ];
  return parts.filter(Boolean).join(", ");
}
