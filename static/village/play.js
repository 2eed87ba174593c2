/** The Village's run page. The player's walker never waits for the server, and a watcher's follows it. */

import { announce } from "../runs/achievements.js";
import { Connection } from "../runs/connection.js";
import { appendToLog } from "../runs/log.js";
import { say, sayBriefly } from "../runs/status.js";
import { element } from "../web/dom.js";
import { drawFootprints } from "./atlas.js";
import { Follower } from "./follower.js";
import { Outbox } from "./outbox.js";
import { Steering } from "./steering.js";
import { Village } from "./village.js";
import { distance } from "./world.js";

/** @typedef {import("../runs/connection.js").Run} Run */

/** A watcher who is further behind than this, in steps, skips to the present. */
const MAX_BACKLOG = 60;

const { run: id = "", version, tag = "", live } = element("#stage").dataset;

/** @param {(run: Run) => void} show */
function connect(show) {
  const update = (/** @type {Run} */ run) => {
    if (run.status === "ended") return location.reload();
    appendToLog(run.events);
    announce(run.achievements ?? []);
    show(run);
  };
  const run = { id, version: Number(version), tag, live: true, html: false };
  return new Connection(run, { update, trouble: say });
}

/** @param {Village} village */
function play(village) {
  /** Puts the walker where the server's last word and the steps since then lead. */
  const catchUp = () => {
    const { lead } = outbox;
    const at = lead[lead.length - 1];
    if (distance(at, village.walker.at) > 0) steering.follow("");
    village.set({ ...view, errand_steps: view.errand_steps + lead.length - 1 }, at);
  };
  let view = village.opening;
  const connection = connect((run) => {
    view = run.view;
    for (const event of run.events) village.hear(event);
    outbox.settle(view);
    catchUp();
  });
  const outbox = new Outbox(village.world, view, {
    run: id,
    maxBatch: Number(element("#leaving").dataset.maxBatch),
    send: (steps) => connection.act({ type: "walk", steps }),
    refused(message) {
      sayBriefly(message);
      catchUp();
    },
  });
  const steering = new Steering(village, (step, isKnock) => outbox.add(step, isKnock));
  element("#leave").addEventListener("click", async () => {
    steering.follow("");
    await outbox.flush();
    sayBriefly((await connection.act({ type: "new_village" }))?.detail ?? "");
  });
  catchUp();
  village.start(steering);
}

/** @param {Village} village */
function watch(village) {
  const follower = new Follower(village);
  connect(({ events, view }) => {
    for (const event of events) follower.add(event);
    if (follower.backlog <= MAX_BACKLOG) return;
    follower.clear();
    village.set(view, view.at);
  });
  village.start(follower);
}

if (live !== "true") {
  if (document.querySelector("#footprints")) drawFootprints(element("#footprints"));
} else if (document.querySelector("#leave")) {
  play(new Village());
} else {
  watch(new Village());
}
