/** The Village's run page. The player's walker never waits for the server, and a watcher's follows it. */

import { announce } from "../runs/achievements.js";
import { Connection } from "../runs/connection.js";
import { appendToLog } from "../runs/log.js";
import { showStatusBriefly } from "../runs/status.js";
import { element } from "../web/dom.js";
import { Controls } from "./controls.js";
import { Outbox } from "./outbox.js";
import { Playback } from "./playback.js";
import { Village } from "./village.js";
import { distance } from "./world.js";
import { drawFootprints } from "./world-map.js";

/** @import { VillageRun as Run } from "#api" */

/** A watcher who is further behind than this, in steps, skips to the present. */
const MAX_BACKLOG = 60;

const { run: id = "", live } = element("#stage").dataset;

/** @param {(run: Run) => void} show */
function connect(show) {
  const update = (/** @type {Run} */ run) => {
    if (run.status === "ended") return location.reload();
    appendToLog(run.events);
    announce(run.achievements ?? []);
    show(run);
  };
  return new Connection(update, { html: false });
}

/** @param {Village} village */
function play(village) {
  /** Puts the walker where the server's last word and the steps since then lead. */
  const catchUp = () => {
    const { pendingPath } = outbox;
    const at = pendingPath[pendingPath.length - 1];
    if (distance(at, village.walker.at) > 0) controls.follow("");
    village.set({ ...view, errand_steps: view.errand_steps + pendingPath.length - 1 }, at);
  };
  let view = village.opening;
  const connection = connect((run) => {
    view = run.view;
    for (const event of run.events) village.showEvent(event);
    outbox.settle(view);
    catchUp();
  });
  const outbox = new Outbox(village.world, view, {
    run: id,
    maxBatch: Number(element("#leaving").dataset.maxBatch),
    send: (steps) => connection.act({ type: "walk", steps }),
    refused(message) {
      showStatusBriefly(message);
      catchUp();
    },
  });
  const controls = new Controls(village, (step, isKnock) => outbox.add(step, isKnock));
  element("#leave").addEventListener("click", async () => {
    controls.follow("");
    await outbox.flush();
    showStatusBriefly((await connection.act({ type: "new_village" }))?.detail ?? "");
  });
  catchUp();
  village.start(controls);
}

/** @param {Village} village */
function watch(village) {
  const playback = new Playback(village);
  connect(({ events, view }) => {
    for (const event of events) playback.add(event);
    if (playback.backlog <= MAX_BACKLOG) return;
    playback.clear();
    village.set(view, view.at);
  });
  village.start(playback);
}

if (live !== "true") {
  if (document.querySelector("#footprints")) drawFootprints(element("#footprints"));
} else if (document.querySelector("#leave")) {
  play(new Village());
} else {
  watch(new Village());
}
