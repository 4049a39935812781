/** @file Takes this page to a table that waits for its player, as when an event's round starts. */

import { goTo } from "./http.js";

const KEY = "summoned-to";

let isLeaving = false;

/** Whether the page is on its way there. */
export const isSummoned = () => isLeaving;

/**
 * Goes there once, so that a player who steps back to the event is not sent on again.
 * A page with `data-stays`, such as a television's, never goes.
 * @param {string} path
 */
export async function obeySummons(path) {
  const hasBeen = sessionStorage.getItem(KEY) === path || document.referrer.endsWith(path);
  if (document.hidden || document.querySelector("[data-stays]")) return;
  if (!hasBeen && location.pathname !== path) {
    if (isLeaving) return;
    isLeaving = true;
    await goTo(path);
  }
  // Not sooner: a form that was already sent may replace this page first, and the next must go.
  sessionStorage.setItem(KEY, path);
}
