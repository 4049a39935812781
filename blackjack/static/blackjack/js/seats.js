/** @file Draws the players around the table, each with a name, chips and hands. */

import { find, icon, make, redraw } from "../../cardsite/js/dom.js";
import { gettext } from "../../cardsite/js/i18n.js";
import { makeClock, seatStatus } from "../../lobby/js/seats.js";
import { betChip } from "./chips.js";
import { drawHands } from "./felt.js";
import { chipsOf } from "./scene.js";
import { amount } from "./words.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./scene.js").Room} Room */

/** Where the player's own seat stands apart from the others. table.css has the same query. */
export const smallScreen = matchMedia("(max-width: 56rem), (max-height: 31rem)");

/**
 * @param {Room} room
 * @param {Scene} scene
 */
export function drawSeats(room, scene) {
  const { seats, seat: own, game } = room.snapshot;
  const taken = seats.flatMap((seat, index) => (seat ? [index] : []));
  const apart = taken.filter((index) => index === own && smallScreen.matches);
  const inRow = taken.filter((index) => !apart.includes(index));
  find("#blackjack").dataset.players = `${taken.length}`;
  find("#blackjack").classList.toggle("crowded", taken.length > 4);
  find("#seats").classList.toggle("tight", scene.hands.length > 7);
  layOut(find("#seats"), inRow, own);
  layOut(find("#own-seat"), apart, own);
  for (const index of taken) {
    const item = find(`[data-seat="${index}"]`);
    const isNewTurn = game.to_act === index && !item.classList.contains("acting");
    item.classList.toggle("acting", game.to_act === index);
    item.dataset.hands = `${scene.hands.filter((hand) => hand.seat === index).length}`;
    drawPlate(find(".baize-plate", item), room, index, scene);
    drawHands(find(".blackjack-hands", item), index, scene);
    if (isNewTurn) item.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {HTMLElement} list
 * @param {number[]} seats
 * @param {number | null} own
 */
function layOut(list, seats, own) {
  list.hidden = seats.length === 0;
  redraw(list, [seats, own], () =>
    seats.map((index, position) => {
      const item = make(
        "li",
        { class: index === own ? "baize-seat own" : "baize-seat", "data-seat": index },
        make("div", { class: "baize-plate" }),
        make("div", { class: "blackjack-hands" }),
      );
      const fromMiddle = (position - (seats.length - 1) / 2) / 3;
      item.style.setProperty("--curve", `${fromMiddle ** 2}`);
      return item;
    }),
  );
}

/**
 * @param {HTMLElement} plate
 * @param {Room} room
 * @param {number} index
 * @param {Scene} scene
 */
function drawPlate(plate, room, index, scene) {
  const { seats, seat: own, game } = room.snapshot;
  const seat = seats[index];
  if (!seat) return;
  const hand = game.hands.find((each) => each.seat === index);
  const nextBet = scene.round === game.round ? undefined : hand?.bet;
  let status = seat.online ? "" : seatStatus(seat);
  if (room.snapshot.in_play && !hand) status ||= gettext("Sitting out");
  if (seat.guest && index !== own) status ||= seatStatus(seat);
  const chips = amount(chipsOf(game, index, scene));
  const hasClock = game.to_act === index && index !== own;
  const program = { role: "img", "aria-label": gettext("Program"), title: gettext("Program") };
  redraw(plate, [seat.name, seat.program, status, chips, nextBet, hasClock && game.turn], () => [
    make("h3", { title: seat.name }, seat.program && make("span", program, icon("bot")), seat.name),
    make("small", { class: status ? null : "balance" }, status || chips),
    nextBet !== undefined && betChip(nextBet),
    hasClock && makeClock(room, false),
  ]);
}
