/** @file Plays a turn from the keyboard. */

import { find, shouldIgnoreKey } from "../../cardsite/js/dom.js";
import { choose } from "./turn-view.js";

/**
 * @param {import("./turn.js").Turn} turn
 * @param {import("./hand.js").Hand} hand
 */
export function listenToKeys(turn, hand) {
  document.addEventListener("keydown", (event) => {
    if (shouldIgnoreKey(event) || !turn.isPlayable || !turn.deal || turn.deal.result) return;
    const key = event.key.toUpperCase();
    const isOnControl =
      event.target instanceof Element && event.target.closest("button, a, summary");
    const shortcut = { P: "pass", H: "hint", ENTER: isOnControl ? "" : "play" }[key] ?? key;
    if (choose(turn, shortcut)) event.preventDefault();
    else if (key === "ESCAPE") hand.select([]);
    else if (key === "S") find("#arrange").click();
    else if (key === "ARROWLEFT" || key === "ARROWRIGHT") find("#hand").focus();
    else hand.selectRank(key === "0" || key === "1" ? "T" : key);
  });
}
