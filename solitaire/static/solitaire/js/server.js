/** @file Talks to the server about one game. */

import { find } from "../../cardsite/js/dom.js";
import { get, post } from "../../cardsite/js/http.js";

/**
 * @typedef {{ squares: number[], hand: string, name: string, points: number }} Line
 * @typedef {object} Snapshot
 * @property {number} turn how many cards are placed
 * @property {(string | null)[]} grid
 * @property {string | null} card the card in hand; null at the end
 * @property {Line[]} lines
 * @property {number} total
 */

const { url } = find("#table").dataset;

/** Every request is safe to repeat. */
const RETRY = { retry: true };

/** @returns {Promise<Snapshot>} */
export function fetchState() {
  return get(`${url}state/`, RETRY);
}

/**
 * @param {number} turn
 * @param {number} square
 * @returns {Promise<Snapshot>}
 */
export function sendPlacement(turn, square) {
  return post(`${url}place/`, { turn, square }, RETRY);
}

/**
 * @param {number} turn
 * @returns {Promise<{ turn: number, square: number }>}
 */
export function fetchHint(turn) {
  return post(`${url}hint/`, { turn }, RETRY);
}

/** @returns {Promise<string>} the HTML of a finished game's result */
export function fetchResult() {
  return get(`${url}result/`, RETRY);
}
