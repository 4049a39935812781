/** @file Keeps a player's place in a room while they are on another page, such as the tutorial. */

import { Socket } from "../../cardsite/js/socket.js";

/**
 * Stays online in the room, and goes back to it as soon as a clock runs against the player.
 * @param {string} code
 */
export function keepSeat(code) {
  const socket = new Socket(`/ws/rooms/${code}/`, {
    onMessage({ type, seat, awaited, seconds_left }) {
      if (type !== "snapshot" || seconds_left === null || !awaited?.includes(seat)) return;
      socket.close();
      location.assign(`/rooms/${code}/`);
    },
  });
}
