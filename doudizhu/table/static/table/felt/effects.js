/** @file A picture and a word that cross the felt for a second. They never take a tap. */

import { drawing } from "../../cardsite/js/avatar.js";
import { find, make } from "../../cardsite/js/dom.js";

const EFFECT_MS = 1300;

/**
 * @param {"bomb" | "rocket" | "plane" | "spring"} kind
 * @param {string} word
 */
export function showEffect(kind, word) {
  const pictures = Array.from({ length: kind === "spring" ? 5 : 1 }, () => drawing(kind));
  const effect = make(
    "div",
    { class: "effect", "data-kind": kind, "aria-hidden": "true" },
    make("span", { class: "effect-picture" }, ...pictures),
    make("span", { class: "effect-word" }, word),
  );
  document.querySelector(".effect")?.remove();
  find("#board").append(effect);
  setTimeout(() => effect.remove(), EFFECT_MS);
}
