/** Talks to the server about one run: posts actions, polls for changes, and survives outages. */

/**
 * @typedef {{type: string, version: number, text?: string, [fact: string]: any}} RunEvent
 * @typedef {{name: string, text: string}} Achievement
 * @typedef {{version: number, status: "live" | "ended", view: any, events: RunEvent[], html: string, achievements?: Achievement[]}} Run
 * @typedef {{status: number, detail: string}} Refusal
 *
 * @typedef {object} Listener
 * @property {(run: Run) => void} update The run has moved on.
 * @property {(message: string) => void} trouble The connection is down or, with "", back.
 */

const POLL_MS = { active: 2000, idle: 10_000, hidden: 30_000, down: 1500 };
const IDLE_AFTER_MS = 60_000;
const TIMEOUT_MS = 8000;
const OFFLINE = "Connection lost. Your turn is saved; reconnecting…";

export class Connection {
  #url;
  #version;
  #tag;
  #live;
  #html;
  #listener;
  #down = false;
  #acting = false;
  #lastActive = Date.now();
  #timer = 0;

  /**
   * @param {{id: string, version: number, tag: string, live: boolean, html?: boolean}} run As the
   *   page was drawn. `html` is false for a game whose script draws its own stage.
   * @param {Listener} listener
   */
  constructor({ id, version, tag, live, html = true }, listener) {
    this.#url = `/api/v1/runs/${id}`;
    this.#version = version;
    this.#tag = tag;
    this.#live = live;
    this.#html = html;
    this.#listener = listener;
    const wake = () => {
      this.#lastActive = Date.now();
      if (!document.hidden) this.#poll();
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", (event) => event.persisted && wake());
    this.#schedule();
  }

  /**
   * Sends an action until the server answers. The version makes that safe: of all copies, one counts.
   * @param {unknown} action
   * @returns {Promise<Refusal | undefined>}
   */
  async act(action) {
    const body = JSON.stringify({ version: this.#version, action });
    const request = { method: "POST", body, headers: { "Content-Type": "application/json" } };
    this.#acting = true;
    let resent = false;
    let reply = await this.#ask(`/actions?html=${this.#html}`, request);
    while (!reply) {
      resent = true;
      await new Promise((resume) => setTimeout(resume, POLL_MS.down));
      reply = await this.#ask(`/actions?html=${this.#html}`, request);
    }
    this.#acting = false;
    if (reply.status === 200) {
      this.#accept(reply);
      return;
    }
    await this.#poll();
    // After a resend, a stale version means that the first copy did arrive.
    if (resent && reply.status === 409) return;
    return { status: reply.status, detail: reply.body.detail };
  }

  async #poll() {
    if (this.#live && !this.#acting) {
      const headers = { "If-None-Match": this.#tag };
      const reply = await this.#ask(`?html=${this.#html}&after=${this.#version}`, { headers });
      if (reply?.status === 200) this.#accept(reply);
      else if (reply && reply.status !== 304) this.#listener.trouble(reply.body.detail);
    }
    this.#schedule();
  }

  #schedule() {
    clearTimeout(this.#timer);
    if (this.#live) this.#timer = setTimeout(() => this.#poll(), this.#pause());
  }

  #pause() {
    if (document.hidden) return POLL_MS.hidden;
    if (this.#down) return POLL_MS.down;
    return Date.now() - this.#lastActive > IDLE_AFTER_MS ? POLL_MS.idle : POLL_MS.active;
  }

  /** @param {{body: Run, tag: string}} reply */
  #accept({ body: run, tag }) {
    // A poll and an action can cross on the way.
    if (run.version < this.#version || tag === this.#tag) return;
    const events = run.events.filter((event) => event.version > this.#version);
    this.#version = run.version;
    this.#tag = tag;
    this.#live = run.status === "live";
    this.#lastActive = Date.now();
    this.#schedule();
    this.#listener.update({ ...run, events });
  }

  /**
   * @param {string} path
   * @param {RequestInit} request
   * @returns {Promise<{status: number, body: any, tag: string} | null>} Null if it is worth retrying.
   */
  async #ask(path, request) {
    let trouble = OFFLINE;
    try {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      const response = await fetch(this.#url + path, { ...request, signal });
      const body = response.status === 304 ? null : await response.json();
      if (response.status <= 500) {
        if (this.#down) this.#listener.trouble("");
        this.#down = false;
        return { status: response.status, body, tag: response.headers.get("ETag") ?? "" };
      }
      trouble = body.detail ?? OFFLINE;
    } catch {
      // No answer, or a proxy's own error page: both mean that the server is away.
    }
    this.#down = true;
    this.#listener.trouble(trouble);
    return null;
  }
}
