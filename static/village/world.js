/** The world as the server described it: what is where, and the way from one tile to another. */

/**
 * @typedef {import("#api").VillageSpot} Spot A tile, counted from the world's north-west corner.
 * @typedef {import("#api").VillageHouse} House
 * @typedef {import("#api").VillagePlace} Place
 * @typedef {import("#api").VillageMap} VillageMap
 * @typedef {import("#api").VillageErrand} Errand
 */

export const [MAP_WIDTH, MAP_HEIGHT] = [40, 30];
export const [GRASS, SHRUB, WATER, WALL, DOOR] = ".*~#D";

/**
 * By the letter that stands for a step.
 * @type {Record<string, Spot & {name: string}>}
 */
export const DIRECTIONS = {
  n: { x: 0, y: -1, name: "north" },
  e: { x: 1, y: 0, name: "east" },
  s: { x: 0, y: 1, name: "south" },
  w: { x: -1, y: 0, name: "west" },
};

/**
 * @param {Spot} spot
 * @param {string} step
 */
export function next({ x, y }, step) {
  return { x: x + DIRECTIONS[step].x, y: y + DIRECTIONS[step].y };
}

/**
 * @param {Spot} one
 * @param {Spot} other
 */
export function distance(one, other) {
  return Math.abs(one.x - other.x) + Math.abs(one.y - other.y);
}

/**
 * A map's north-west tile.
 * @param {VillageMap} map
 */
export function corner({ place }) {
  return { x: (place.column - 1) * MAP_WIDTH, y: (place.row - 1) * MAP_HEIGHT };
}

/**
 * A map's tiles of one kind, row by row.
 * @param {VillageMap} map
 * @param {string} kind
 */
export function spotsOf(map, kind) {
  const { x: left, y: top } = corner(map);
  return map.tiles.flatMap((row, y) =>
    [...row].flatMap((tile, x) => (tile === kind ? [{ x: left + x, y: top + y }] : [])),
  );
}

export class World {
  /** @param {import("#api").VillageWorld} world */
  constructor({ columns, rows, maps }) {
    this.columns = columns;
    this.rows = rows;
    this.maps = maps;
  }

  /** @param {Spot} spot */
  has({ x, y }) {
    return x >= 0 && y >= 0 && x < this.columns * MAP_WIDTH && y < this.rows * MAP_HEIGHT;
  }

  /** @param {Spot} spot Within the world. */
  mapAt({ x, y }) {
    return this.maps[Math.floor(y / MAP_HEIGHT) * this.columns + Math.floor(x / MAP_WIDTH)];
  }

  /**
   * @param {Spot} spot
   * @returns {string} Beyond the rim, "".
   */
  tile(spot) {
    return this.has(spot) ? this.mapAt(spot).tiles[spot.y % MAP_HEIGHT][spot.x % MAP_WIDTH] : "";
  }

  /** @param {Spot} spot Within the world. */
  houseAt(spot) {
    return this.mapAt(spot).houses.find(
      ({ door }) => Math.abs(spot.x - door.x) <= 2 && spot.y <= door.y && spot.y > door.y - 4,
    );
  }

  /**
   * The map across an edge of this one.
   * @param {VillageMap} map
   * @param {string} step
   */
  beyond(map, step) {
    const { x, y } = corner(map);
    const spot = { x: x + DIRECTIONS[step].x * MAP_WIDTH, y: y + DIRECTIONS[step].y * MAP_HEIGHT };
    return this.has(spot) ? this.mapAt(spot) : undefined;
  }

  /**
   * The tiles that `steps` lead over, starting with `from`. A knock leads nowhere.
   * @param {Spot} from
   * @param {string} steps
   */
  trace(from, steps) {
    const spots = [from];
    for (const step of steps) {
      const ahead = next(spots[spots.length - 1], step);
      if (this.tile(ahead) === GRASS) spots.push(ahead);
    }
    return spots;
  }

  /**
   * The shortest path, without leaving the map, to the tile that has the least `remaining`.
   * @param {Spot} from
   * @param {(spot: Spot) => number} remaining 0 at a goal.
   * @param {(spot: Spot) => boolean} [isAllowed]
   */
  path(from, remaining, isAllowed = () => true) {
    const map = this.mapAt(from);
    const reached = new Map([[`${from.x},${from.y}`, { spot: from, steps: "" }]]);
    let best = { remaining: Number.POSITIVE_INFINITY, steps: "" };
    for (const { spot, steps } of reached.values()) {
      if (remaining(spot) < best.remaining) best = { remaining: remaining(spot), steps };
      if (best.remaining === 0) break;
      for (const step in DIRECTIONS) {
        const ahead = next(spot, step);
        const key = `${ahead.x},${ahead.y}`;
        const isOpen = this.tile(ahead) === GRASS && this.mapAt(ahead) === map && isAllowed(ahead);
        if (isOpen && !reached.has(key)) reached.set(key, { spot: ahead, steps: steps + step });
      }
    }
    return best.steps;
  }

  /**
   * To a house on this map, with the knock.
   * @param {Spot} from
   * @param {House} house
   */
  pathToKnock(from, house) {
    const doorstep = next(house.door, "s");
    return `${this.path(from, (spot) => distance(spot, doorstep))}n`;
  }

  /**
   * To the nearest part of an edge, and over it.
   * @param {Spot} from
   * @param {string} step
   */
  pathOut(from, step) {
    const map = this.mapAt(from);
    return this.path(from, (spot) => Number(this.mapAt(next(spot, step)) === map)) + step;
  }
}
