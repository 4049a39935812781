/** @file What any table shows of a seat: its name, its state and its clock. */

import { find, make, pageData } from "../../cardsite/js/dom.js";
import { gettext, pgettext } from "../../cardsite/js/i18n.js";
import { playSound } from "../../cardsite/js/sound.js";

/** @typedef {import("./room.js").Seat} Seat */
/** @typedef {import("./room.js").Snapshot} Snapshot */

const URGENT_SECONDS = 5;

/** The id of the user whose page this is. */
export function ownId() {
  return Number(find("#room").dataset.user);
}

/**
 * This user's place, in a seat or on the bench.
 * @param {Snapshot} snapshot
 */
export function ownPlace({ seat, seats, bench }) {
  return (seat === null ? bench.find((each) => each.user_id === ownId()) : seats[seat]) ?? null;
}

/**
 * The seat from which this user played the last finished deal. They may have moved since.
 * @param {Snapshot} snapshot
 */
export function playedSeat({ sheet }) {
  return sheet.find((row) => row.user_id === ownId())?.last_seat ?? null;
}

/** @param {{name: string, bot: string | null, bot_number?: number | null} | null} seat */
export function seatName(seat) {
  if (!seat) return gettext("Empty seat");
  if (!seat.bot) return seat.name;
  return `${pageData("bot-levels")[seat.bot].bot_name} ${seat.bot_number ?? ""}`.trim();
}

/**
 * The one thing most worth knowing about a person's seat, if any.
 * @param {Seat} seat
 */
export function seatStatus(seat) {
  if (seat.left) return gettext("Left");
  if (!seat.online) return seat.auto ? gettext("Offline, on auto-play") : gettext("Offline");
  if (seat.auto) return gettext("Auto-play");
  if (seat.away) return pgettext("a seat’s state", "Away");
  if (seat.program) return gettext("Program");
  return seat.guest ? gettext("Guest") : "";
}

/**
 * A countdown of the room's clock, which runs for as long as it is on the page.
 * @param {import("./room.js").Room<any>} room
 * @param {boolean} isMine whether to tick aloud at the end
 */
export function makeClock(room, isMine) {
  const clock = make("span", { class: "clock", role: "timer" });
  const update = () => {
    const left = room.secondsLeft;
    clock.hidden = left === null;
    if (left === null) return;
    const text = `${Math.ceil(left)}`;
    const isUrgent = left <= URGENT_SECONDS;
    if (isMine && isUrgent && clock.textContent !== text) playSound("tick");
    clock.textContent = text;
    clock.classList.toggle("urgent", isUrgent);
    clock.style.setProperty("--left", `${left / room.snapshot.clock_seconds}turn`);
  };
  const timer = setInterval(() => (clock.isConnected ? update() : clearInterval(timer)), 200);
  update();
  return clock;
}
