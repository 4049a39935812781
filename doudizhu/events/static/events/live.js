/** @file Keeps an event's page, or the television's, up to date, and takes a player to their table. */

import { find } from "../cardsite/js/dom.js";
import { get } from "../cardsite/js/http.js";
import { isSummoned, obeySummons } from "../cardsite/js/summons.js";

const box = find("#event-live");
// A television has no login, and so no socket to bring it news.
const hasNews = "loggedIn" in document.body.dataset && !("stays" in box.dataset);
const POLL_MS = hasNews ? 5000 : 1000;
const RETRY_MS = 300;

let timer = 0;
let isFetching = false;
let isStale = false;
let isPressing = false;
let nextRoundAt = 0;

const shown = () => find("[data-stamp]", box).dataset;
/** A form that is replaced in mid-press, or while it asks its question, would never be sent. */
const isInUse = () => isPressing || document.querySelector(".question, form[data-sent]") !== null;

async function refresh() {
  isStale = true;
  if (isFetching || isSummoned()) return;
  clearTimeout(timer);
  [isFetching, isStale] = [true, false];
  const address = new URL(location.href);
  address.searchParams.set("stamp", shown().stamp ?? "");
  const part = await get(address.href).catch(reloadIfGone);
  isFetching = false;
  find("#event-offline").hidden = part !== null || isSummoned();
  if (part && isInUse()) isStale = true;
  else if (part) replaceWith(part);
  if (part !== null) goToTable();
  timer = window.setTimeout(refresh, isStale ? RETRY_MS : POLL_MS);
}

/**
 * The reloaded page says why, as when a club's link has been replaced.
 * @param {{status?: number}} error
 */
function reloadIfGone({ status }) {
  if (status === 404) location.reload();
  return null;
}

/** Shrinks each text that is too long for its place on a television. */
function fitTexts() {
  for (const text of /** @type {NodeListOf<HTMLElement>} */ (box.querySelectorAll("[data-fits]"))) {
    text.style.fontSize = "";
    const style = getComputedStyle(text);
    const room = Number.parseFloat(style.maxHeight) + 1;
    for (let size = Number.parseFloat(style.fontSize); text.scrollHeight > room && size > 6; ) {
      size *= 0.9;
      text.style.fontSize = `${size}px`;
    }
  }
}

/** @param {string} part */
function replaceWith(part) {
  const opened = [...box.querySelectorAll("details[open]")].map((each) => each.id);
  const focused = box.contains(document.activeElement) ? document.activeElement?.id : "";
  box.innerHTML = part;
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  startCountdown();
  fitTexts();
}

function goToTable() {
  const { table } = shown();
  if (table) obeySummons(table);
}

function startCountdown() {
  nextRoundAt = performance.now() + 1000 * Number(box.querySelector("[data-seconds]")?.textContent);
}

function countDown() {
  const seconds = Math.max(0, Math.ceil((nextRoundAt - performance.now()) / 1000));
  box.querySelector("[data-seconds]")?.replaceChildren(`${seconds}`);
}

/** A phone that has locked can't go to its table. Browsers allow this over HTTPS only. */
function keepAwake() {
  navigator.wakeLock?.request("screen").catch(() => {});
}

for (const type of ["pointerdown", "pointerup", "pointercancel", "contextmenu"]) {
  addEventListener(type, () => {
    isPressing = type === "pointerdown";
  });
}
document.body.addEventListener("site:event", refresh);
document.body.addEventListener("site:connected", refresh);
document.addEventListener("visibilitychange", () => {
  if (document.hidden) return;
  keepAwake();
  refresh();
});
addEventListener("resize", fitTexts);
setInterval(countDown, 250);
startCountdown();
fitTexts();
keepAwake();
goToTable();
timer = window.setTimeout(refresh, POLL_MS);
