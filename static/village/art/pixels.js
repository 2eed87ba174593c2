/** The few tools that all the Village's art is drawn with. */

/** @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Context */

/** A tile's side, in pixels of the art. */
export const TILE = 16;
export const SHADOW = "#1d4a2c4d";

/**
 * @param {number} width
 * @param {number} height
 * @param {(context: Context) => void} paint
 */
export function paintOffscreen(width, height, paint) {
  const canvas = new OffscreenCanvas(width, height);
  paint(/** @type {Context} */ (canvas.getContext("2d")));
  return canvas;
}

/**
 * @param {Context} context
 * @param {string} colour
 * @param {number} x
 * @param {number} y
 */
export function fill(context, colour, x, y, width = 1, height = 1) {
  context.fillStyle = colour;
  context.fillRect(x, y, width, height);
}

/**
 * An ellipse with hard edges.
 * @param {Context} context
 * @param {string} colour
 * @param {number} x
 * @param {number} y
 * @param {number} across Its radii.
 */
export function disc(context, colour, x, y, across, down = across) {
  context.fillStyle = colour;
  const rows = Math.round(down);
  for (let row = -rows; row < rows; row++) {
    const half = Math.round(across * Math.sqrt(1 - ((row + 0.5) / rows) ** 2));
    context.fillRect(Math.round(x) - half, Math.round(y) + row, half * 2, 1);
  }
}

/**
 * A picture written as rows of letters. A letter with no colour is clear.
 * @param {string[]} rows
 * @param {Record<string, string>} colours
 */
export function sprite(rows, colours) {
  return paintOffscreen(rows[0].length, rows.length, (context) => {
    rows.forEach((row, y) => {
      [...row].forEach((letter, x) => {
        if (colours[letter]) fill(context, colours[letter], x, y);
      });
    });
  });
}

/** Random numbers that are the same on every visit, so a map always looks the same. */
export class SeededRandom {
  #state = 1;

  /** @param {string} name */
  constructor(name) {
    for (const letter of name) this.#state = Math.imul(this.#state, 31) + letter.charCodeAt(0);
  }

  /**
   * A whole number from 0 to `sides - 1`.
   * @param {number} sides
   */
  below(sides) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    const mixed = Math.imul(this.#state ^ (this.#state >>> 15), 0x2c1b3c6d) >>> 0;
    return Math.floor((mixed / 2 ** 32) * sides);
  }

  /**
   * From `-reach` to `reach`.
   * @param {number} reach
   */
  around(reach) {
    return this.below(2 * reach + 1) - reach;
  }

  /**
   * @template T
   * @param {T[]} items
   */
  pick(items) {
    return items[this.below(items.length)];
  }
}
