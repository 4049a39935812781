/** @file Shows what a player says, or their reaction, by their seat; and sends a reaction. */

import { fill, find, make } from "../../cardsite/js/dom.js";
import { announce } from "../../cardsite/js/feedback.js";
import { makeReactions } from "../../lobby/js/reactions.js";

/**
 * @param {import("../types.js").Room} room
 * @param {import("../table.js").Table} table
 */
export function startBubbles(room, table) {
  room.addEventListener("said", (event) => {
    const { userId, content, text } = /** @type {CustomEvent} */ (event).detail;
    const seat = room.snapshot.seats.findIndex((each) => each?.user_id === userId);
    const box = seat < 0 ? null : table.seatBox(seat);
    if (!box?.offsetParent) return;
    event.preventDefault();
    const bubble = make("p", { class: "player-bubble", "aria-hidden": "true" }, content);
    box.querySelector(".player-bubble")?.remove();
    box.append(bubble);
    announce(text);
    setTimeout(() => bubble.remove(), 2200 + 40 * text.length);
  });

  const [button, strip] = [find("#react"), find("#reactions")];
  fill(strip, ...makeReactions((phrase) => room.act({ type: "chat", phrase })));
  document.addEventListener("click", ({ target }) => {
    strip.hidden = !(strip.hidden && target instanceof Node && button.contains(target));
    button.setAttribute("aria-expanded", `${!strip.hidden}`);
  });
}
