/** @file Shows the inbox when it holds something, and tells of each new item once. */

import { find } from "../../cardsite/js/dom.js";
import { announce, toast } from "../../cardsite/js/feedback.js";

const TOLD_KEY = "inbox-told";

const inbox = /** @type {HTMLDetailsElement} */ (find("#inbox"));
const items = find("#inbox-items");
// Only a table has its title in the bar.
const isAtTable = document.querySelector(".bar h1") !== null;
let told = readTold();

/** @returns {string[]} the ids of the items that this tab has told of, on whatever page */
function readTold() {
  try {
    return (sessionStorage.getItem(TOLD_KEY) ?? "").split(" ");
  } catch {
    return [];
  }
}

/** @param {string[]} ids */
function rememberTold(ids) {
  told = ids;
  try {
    sessionStorage.setItem(TOLD_KEY, ids.join(" "));
  } catch {
    // Without storage, the next page tells of them again.
  }
}

function update() {
  const news = [...items.querySelectorAll("[data-news]")];
  // The home page lists invitations itself.
  const latest = news.find(
    ({ id }) => !told.includes(id) && !document.querySelector(`[data-news-id="${id}"]`),
  );
  rememberTold(news.map((item) => item.id));
  find("#inbox-count").textContent = String(news.length);
  inbox.hidden = news.length === 0;
  document.body.classList.toggle("has-news", !inbox.hidden);
  if (inbox.hidden) inbox.open = false;
  if (!latest) return;
  // Where cards are being played it opens only when asked to, so that it covers none.
  if (isAtTable) {
    toast(latest.textContent ?? "");
  } else {
    inbox.open = true;
    announce(latest.textContent ?? "");
  }
}

inbox.classList.toggle("in-bar", isAtTable);
items.addEventListener("htmx:afterSwap", update);
inbox.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  inbox.open = false;
  inbox.querySelector("summary")?.focus();
});
document.addEventListener("pointerdown", ({ target }) => {
  if (target instanceof Node && !inbox.contains(target)) inbox.open = false;
});
// The first answer may have come before this script.
if (items.childElementCount) update();
