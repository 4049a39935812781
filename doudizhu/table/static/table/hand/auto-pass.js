/** @file Passes for a player who can't beat the table, if they have asked for that. */

import { preference } from "../../cardsite/js/preferences.js";

/** As long as a person takes to think, so that the speed of a pass tells the others nothing. */
const [SHORTEST_MS, LONGEST_MS] = [1200, 3800];

/**
 * @param {import("../types.js").Room} room
 * @param {import("./turn.js").Turn} turn
 */
export function startAutoPass(room, turn) {
  let timer = 0;
  const isDue = () => preference("autopass") === "on" && turn.isStuck;
  const pass = () => isDue() && turn.move({ type: "pass" });
  const restart = () => {
    clearTimeout(timer);
    const delay = SHORTEST_MS + Math.random() * (LONGEST_MS - SHORTEST_MS);
    if (isDue()) timer = window.setTimeout(pass, delay);
  };
  room.subscribe(restart);
  document.addEventListener("preferences", restart);
}
