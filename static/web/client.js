/** Sends requests, and tells the page when the server stops answering and when it is back. */

import { sleep } from "./time.js";

/**
 * @typedef {{status: number, headers: Headers, text: string}} Reply
 *
 * @typedef {object} Outages
 * @property {string} offline What to say when there is no answer at all.
 * @property {(reply: Reply) => string | undefined} recognise What to say of a reply worth retrying.
 * @property {(message: string) => void} report The server is away or, with "", back.
 */

const TIMEOUT_MS = 8000;
export const RETRY_MS = 1500;

export class Client {
  isDown = false;
  #outages;

  /** @param {Outages} outages */
  constructor(outages) {
    this.#outages = outages;
  }

  /**
   * @param {string} address
   * @param {RequestInit} request
   * @returns {Promise<Reply | null>} Null if it is worth retrying.
   */
  async fetch(address, request) {
    const { offline, recognise, report } = this.#outages;
    let reply = null;
    let outage;
    try {
      const response = await fetch(address, {
        ...request,
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      reply = { status: response.status, headers: response.headers, text: await response.text() };
      outage = recognise(reply);
    } catch {
      outage = offline;
    }
    if (outage || this.isDown) report(outage ?? "");
    this.isDown = Boolean(outage);
    return outage ? null : reply;
  }

  /**
   * Posts until the server answers, so the body must be one of which only one copy can count.
   * @param {string} address
   * @param {object} body
   * @param {number} [giveUpMs]
   * @returns {Promise<Reply & {wasResent: boolean} | null>} Null if it gave up.
   */
  async post(address, body, giveUpMs = Number.POSITIVE_INFINITY) {
    const headers = { "Content-Type": "application/json" };
    const request = { method: "POST", headers, body: JSON.stringify(body) };
    const deadline = performance.now() + giveUpMs;
    for (let wasResent = false; performance.now() < deadline; wasResent = true) {
      const reply = await this.fetch(address, request);
      if (reply) return { ...reply, wasResent };
      await sleep(RETRY_MS);
    }
    return null;
  }
}
