/** Talks to the server about the Realm: posts commands, polls for changes, and survives outages. */

import { element } from "../web/dom.js";

/**
 * @typedef {{ok: boolean, replies: string[]}} Answer
 *
 * @typedef {object} Listener
 * @property {(html: string) => void} update
 * @property {() => boolean} isUrgent Whether even a hidden tab must keep up.
 */

const POLL_MS = { shown: 1500, hiddenButUrgent: 4000, hidden: 30_000 };
/** A player's tag follows only their own hero, so others' doings need a poll without it. */
const REDRAW_MS = 4000;
const RESEND_MS = 1500;
/** A command that comes later than this may do what its sender no longer wants. */
const GIVE_UP_MS = 30_000;
const TIMEOUT_MS = 8000;
const OFFLINE = "Connection lost. Reconnecting…";
const NO_DATABASE = "The game cannot reach its database just now. Reconnecting…";
const UNANSWERED = "The Realm did not answer. Check whether that happened before you try again.";

export class Connection {
  #address;
  #tag;
  #listener;
  #drawnAt = performance.now();
  #polls = 0;
  #timer = 0;

  /**
   * @param {string} address Where the changing part of the page is drawn.
   * @param {string} tag As the page was drawn.
   * @param {Listener} listener
   */
  constructor(address, tag, listener) {
    this.#address = address;
    this.#tag = tag;
    this.#listener = listener;
    const wake = () => document.hidden || this.refresh();
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", (event) => event.persisted && wake());
    this.#schedule();
  }

  /**
   * Sends a command until the server answers. The key makes that safe: of all copies, one counts.
   * @param {string} text
   * @returns {Promise<Answer>}
   */
  async send(text) {
    const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const headers = { "Content-Type": "application/json" };
    const request = { method: "POST", headers, body: JSON.stringify({ text, key }) };
    const deadline = performance.now() + GIVE_UP_MS;
    while (performance.now() < deadline) {
      const reply = await this.#ask("/api/v1/realm/commands", request);
      if (reply) return readAnswer(reply.text);
      await new Promise((resume) => setTimeout(resume, RESEND_MS));
    }
    return { ok: false, replies: [UNANSWERED] };
  }

  refresh() {
    this.#tag = "";
    return this.#poll();
  }

  async #poll() {
    clearTimeout(this.#timer);
    const turn = ++this.#polls;
    const isFresh = document.hidden || performance.now() - this.#drawnAt < REDRAW_MS;
    const headers = new Headers(isFresh && this.#tag ? { "If-None-Match": this.#tag } : {});
    const reply = await this.#ask(this.#address, { headers });
    // A later poll has set out meanwhile, and knows better.
    if (turn !== this.#polls) return;
    this.#schedule();
    if (reply?.status !== 200) return;
    this.#tag = reply.tag;
    this.#drawnAt = performance.now();
    this.#listener.update(reply.text);
  }

  #schedule() {
    const hidden = this.#listener.isUrgent() ? POLL_MS.hiddenButUrgent : POLL_MS.hidden;
    this.#timer = setTimeout(() => this.#poll(), document.hidden ? hidden : POLL_MS.shown);
  }

  /**
   * @param {string} address
   * @param {RequestInit} request
   * @returns {Promise<{status: number, text: string, tag: string} | null>} Null if it is worth retrying.
   */
  async #ask(address, request) {
    let trouble = OFFLINE;
    try {
      const signal = AbortSignal.timeout(TIMEOUT_MS);
      const response = await fetch(address, { ...request, signal });
      const { status, headers } = response;
      const text = await response.text();
      if (status < 500) {
        showTrouble("");
        return { status, text, tag: headers.get("ETag") ?? "" };
      }
      if (status === 503 && headers.has("Retry-After")) trouble = NO_DATABASE;
    } catch {
      // No answer: the server or the network is away.
    }
    showTrouble(trouble);
    return null;
  }
}

/**
 * @param {string} text An answer, a problem document, or a proxy's own page.
 * @returns {Answer}
 */
function readAnswer(text) {
  try {
    const { ok = false, replies, detail } = JSON.parse(text);
    return { ok, replies: replies ?? [detail] };
  } catch {
    return { ok: false, replies: [UNANSWERED] };
  }
}

/** @param {string} message That the connection is down or, with "", back. */
function showTrouble(message) {
  const notice = element("#trouble");
  if (notice.textContent !== message) notice.textContent = message;
}
