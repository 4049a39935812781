/** @file Every request that a script makes. A failure is thrown, in the reader's words. */

import { gettext } from "./i18n.js";

const TIMEOUT_MS = 25_000;
const RETRY_PAUSES_MS = [400, 1200, 3000];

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
    super(refusal.message ?? usual);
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
 * @param {{retry?: boolean}} [options] `retry` asks again while the server is unreachable
 * @returns {Promise<any>} JSON as an object, anything else as text
 */
export function get(url, { retry = false } = {}) {
  return request(url, {}, retry);
}

/**
 * @param {string} url
 * @param {object} [body] sent as JSON, or as a form if it is `URLSearchParams`
 * @param {{retry?: boolean, key?: string}} [options] `retry` is for a request that is safe to
 *   repeat. A `key` is sent as its Idempotency-Key, which makes it so.
 * @returns {Promise<any>}
 */
export function post(url, body = {}, { key, retry = Boolean(key) } = {}) {
  const isForm = body instanceof URLSearchParams;
  const headers = new Headers({ "X-CSRFToken": csrfToken() });
  if (!isForm) headers.set("Content-Type", "application/json");
  if (key) headers.set("Idempotency-Key", key);
  const content = isForm ? body : JSON.stringify(body);
  return request(url, { method: "POST", headers, body: content, keepalive: true }, retry);
}

/**
 * @param {string} url
 * @param {RequestInit} init
 * @param {boolean} retry
 */
async function request(url, init, retry) {
  for (const pause of retry ? RETRY_PAUSES_MS : []) {
    try {
      return await requestOnce(url, init);
    } catch (error) {
      if (error instanceof RequestError && error.status > 0 && error.status < 500) throw error;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
  return requestOnce(url, init);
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
