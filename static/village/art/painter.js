/** A worker that paints maps, which takes several frames' time, away from the walker's thread. */

import { World } from "../world.js";
import { paintMap } from "./ground.js";

/** @import { VillageWorld } from "#api" */

/** @type {World} */
let world;

// The first message is the world, and each of the rest the number of a map.
addEventListener("message", (/** @type {MessageEvent<VillageWorld | number>} */ { data }) => {
  if (typeof data !== "number") {
    world = new World(data);
    return;
  }
  const ground = paintMap(world, world.maps[data]).transferToImageBitmap();
  postMessage({ number: data, ground }, { transfer: [ground] });
});
