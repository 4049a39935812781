/** @file Chips: their values, their colours, and a bet drawn as one. */

import { make } from "../../cardsite/js/dom.js";
import { gettext } from "../../cardsite/js/i18n.js";
import { amount } from "./words.js";

const VALUES = [1, 5, 25, 100, 500, 2500, 10_000, 50_000, 250_000];
const COLOURS = ["white", "red", "green", "black", "purple"];

/** @param {number} value one of the chips' values */
export function colourOf(value) {
  return COLOURS[VALUES.indexOf(value) % COLOURS.length];
}

/**
 * Up to four values that suit a table's limits.
 * @param {number} least
 * @param {number} most
 */
export function valuesFor(least, most) {
  const first = largestIn(least);
  return VALUES.slice(first, first + 4).filter((value) => value <= most);
}

/**
 * A bet: its amount, beside the largest chip in it.
 * @param {number} bet
 */
export function betChip(bet) {
  return make(
    "span",
    {
      class: "chip-bet",
      role: "img",
      "aria-label": gettext("Bet: %(chips)s", { chips: amount(bet) }),
    },
    make("i", { class: `chip ${colourOf(VALUES[largestIn(bet)])}` }),
    amount(bet),
  );
}

/** @param {number} chips */
function largestIn(chips) {
  return VALUES.filter((value) => value <= chips).length - 1;
}
