/** @file Every request that a script makes. A failure is thrown, in the reader's words. */

import { toast } from "./feedback.js";
import { gettext } from "./i18n.js";
import { pauseAfter, randomHex } from "./retry.js";

const TIMEOUT_MS = 25_000;
/** No answer, or one that says that the site or its database is down for now. */
const UNREACHABLE = [0, 502, 503, 504];

export class RequestError extends Error {
  /**
   * @param {number} status 0 if no answer came
   * @param {{code?: string, message?: string}} [refusal] the server's, if it sent one
   */
  constructor(status, refusal = {}) {
    const usual =
      status === 0 || status >= 500
        ? gettext("That did not work. Check your connection and try again.")
        : gettext("This page is out of date. Reload it and try again.");
    // The server's wording of this one is for programs.
    const loggedOut = gettext("You have been logged out. Reload the page to go on.");
    super(refusal.code === "not_logged_in" ? loggedOut : (refusal.message ?? usual));
    this.status = status;
    this.code = refusal.code ?? "";
  }
}

/** From the cookie, since a login in any tab replaces the token that came with the page. */
export function csrfToken() {
  return document.cookie.match(/(?:^|; )cardsite_csrf=(\w+)/)?.[1] ?? "";
}

/**
 * @param {string} url
 * @param {{retry?: boolean}} [options] `retry` asks again until the server answers
 * @returns {Promise<any>} JSON as an object, anything else as text
 */
export function get(url, { retry = false } = {}) {
  return request(url, {}, retry);
}

/**
 * @param {string} url
 * @param {object} [body] sent as JSON, or as a form if it is `URLSearchParams`
 * @param {{retry?: boolean}} [options] `retry` sends it again until the server answers, with one
 *   Idempotency-Key. It is for a route that takes that, or is safe to repeat anyway.
 * @returns {Promise<any>}
 */
export function post(url, body = {}, { retry = false } = {}) {
  const isForm = body instanceof URLSearchParams;
  const headers = new Headers({ "X-CSRFToken": csrfToken() });
  if (!isForm) headers.set("Content-Type", "application/json");
  if (retry) headers.set("Idempotency-Key", randomHex(12));
  const content = isForm ? body : JSON.stringify(body);
  return request(url, { method: "POST", headers, body: content, keepalive: true }, retry);
}

/**
 * Opens a page once the server answers, so that an outage never shows the browser's error page.
 * @param {string} url
 */
export async function goTo(url) {
  await get("/healthz", { retry: true });
  location.assign(url);
}

/**
 * @param {string} url
 * @param {RequestInit} init
 * @param {boolean} retry
 */
async function request(url, init, retry) {
  for (let failures = 0; ; failures++) {
    try {
      return await requestOnce(url, init);
    } catch (error) {
      if (!retry || !UNREACHABLE.includes(/** @type {RequestError} */ (error).status)) throw error;
    }
    if (failures > 1) toast(gettext("Reconnecting…"));
    await new Promise((resolve) => setTimeout(resolve, pauseAfter(failures)));
  }
}

/**
 * @param {string} url
 * @param {RequestInit} init
 */
async function requestOnce(url, init) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  let response;
  let content;
  try {
    response = await fetch(url, { ...init, signal: timeout.signal });
    const isJson = response.headers.get("Content-Type")?.includes("json");
    content = await (isJson ? response.json() : response.text());
  } catch {
    throw new RequestError(0);
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw new RequestError(response.status, content?.code ? content : {});
  return content;
}
