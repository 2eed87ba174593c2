/** Makes a run's plain forms live. Each game supplies a director, which animates its events. */

import { Idiomorph } from "../vendor/idiomorph.js";
import { element } from "../web/dom.js";
import { announce } from "./achievements.js";
import { Connection } from "./connection.js";
import { listenForHotkeys } from "./hotkeys.js";
import { appendToLog } from "./log.js";
import { Tempo } from "./motion.js";
import { say, sayBriefly } from "./status.js";

/**
 * @typedef {import("./connection.js").Run} Run
 * @typedef {import("./connection.js").RunEvent} RunEvent
 *
 * @callback Director Shows `events`, and calls `redraw` once, when the new stage should appear.
 * @param {RunEvent[]} events
 * @param {() => void} redraw
 * @param {Tempo} tempo
 * @returns {Promise<void>}
 */

export class Stage {
  #root = element("#stage");
  #director;
  #connection;
  #tempo = new Tempo();
  /** Updates are shown one after another. */
  #shown = Promise.resolve();
  #sending = false;
  /** A choice made while the last was still on its way. */
  #next = "";
  /** @type {string | undefined} */
  #tappedScene;

  /** @param {Director} director */
  constructor(director) {
    this.#director = director;
    const { run: id = "", version, tag = "", live } = this.#root.dataset;
    this.#connection = new Connection(
      { id, version: Number(version), tag, live: live === "true" },
      { update: (run) => this.#show(run), trouble: say },
    );
    this.#root.addEventListener("submit", (event) => {
      const button = event.submitter;
      if (!(button instanceof HTMLButtonElement && button.form?.matches("[data-turn]"))) return;
      event.preventDefault();
      this.#choose(button.value);
    });
    this.#root.addEventListener("click", (event) => this.#ignoreStrayTap(event));
    listenForHotkeys(this.#root);
  }

  /**
   * The second tap of a double must not pick whatever has just appeared under the finger.
   * @param {MouseEvent} event
   */
  #ignoreStrayTap(event) {
    const scene = this.#root.querySelector("h1")?.id;
    if (event.detail > 1 && scene !== this.#tappedScene) event.preventDefault();
    this.#tappedScene = scene;
  }

  /** @param {string} action As JSON. */
  async #choose(action) {
    this.#next = action;
    if (this.#sending) return;
    this.#sending = true;
    while (this.#next) {
      // Input cuts an animation short, so it never has to wait for one.
      this.#tempo.hurry();
      await this.#shown;
      const chosen = this.#next;
      this.#next = "";
      // An attack meant for an enemy that has just fallen is dropped.
      if (!this.#offers(chosen)) break;
      this.#root.ariaBusy = "true";
      const refusal = await this.#connection.act(JSON.parse(chosen));
      this.#root.ariaBusy = null;
      sayBriefly(refusal?.detail ?? "");
      if (refusal) this.#next = "";
    }
    this.#sending = false;
  }

  /** @param {string} action */
  #offers(action) {
    const buttons = this.#root.querySelectorAll("[data-turn] button:enabled");
    return [...buttons].some((button) => button.getAttribute("value") === action);
  }

  /** @param {Run} run */
  #show(run) {
    this.#tempo.hurry();
    const tempo = new Tempo();
    this.#tempo = tempo;
    appendToLog(run.events);
    announce(run.achievements ?? []);
    const play = () => this.#director(run.events, () => this.#redraw(run), tempo);
    this.#shown = this.#shown.then(play).catch((error) => {
      reportError(error);
      this.#redraw(run);
    });
  }

  /** @param {Run} run */
  #redraw(run) {
    const heading = this.#root.querySelector("h1")?.id;
    const focused = document.activeElement;
    const hadFocus = this.#root.contains(focused);
    Idiomorph.morph(this.#root, run.html, { morphStyle: "innerHTML" });
    Object.assign(this.#root.dataset, { version: run.version, live: run.status === "live" });
    const title = element("#stage h1");
    const isNewScene = title.id !== heading;
    if (isNewScene && scrollY > 0) scrollTo(0, 0);
    // The heading takes the focus, so that a held Enter cannot also pick the loot.
    if (hadFocus && (isNewScene || focused?.matches(":disabled")))
      title.focus({ preventScroll: true });
  }
}
