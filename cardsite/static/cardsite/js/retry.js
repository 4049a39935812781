/** @file How sockets and requests keep trying while the server can't be reached. */

const LONGEST_PAUSE_MS = 2500;

/**
 * The milliseconds before the next try. They are uneven, so that pages don't all return at once.
 * @param {number} failures in a row, before the last one
 */
export function pauseAfter(failures) {
  return Math.min(LONGEST_PAUSE_MS, 200 * 2 ** failures) * (0.5 + Math.random() / 2);
}

/**
 * Random hex digits, as for the id by which the server knows a repeat. `crypto.randomUUID` is
 * withheld over plain HTTP.
 * @param {number} bytes
 */
export function randomHex(bytes) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
