/** @file A picture and a word that cross the felt for a second. They never take a tap. */

import { drawing } from "../../cardsite/js/avatar.js";
import { find, make } from "../../cardsite/js/dom.js";

const MOMENT_MS = 1300;

/**
 * @param {"bomb" | "rocket" | "plane" | "spring"} kind
 * @param {string} word
 */
export function showMoment(kind, word) {
  const pictures = Array.from({ length: kind === "spring" ? 5 : 1 }, () => drawing(kind));
  const moment = make(
    "div",
    { class: "moment", "data-kind": kind, "aria-hidden": "true" },
    make("span", { class: "moment-picture" }, ...pictures),
    make("span", { class: "moment-word" }, word),
  );
  document.querySelector(".moment")?.remove();
  find("#board").append(moment);
  setTimeout(() => moment.remove(), MOMENT_MS);
}
