/** @file Makes a deal to show from set hands and the plays since, where no server deals one. */

import { without } from "./plays.js";

/**
 * @param {object} position
 * @param {string[][]} position.hands by seat, high to low, before the first play
 * @param {number} position.landlord who leads
 * @param {number} position.seat the viewer's
 * @param {string[][]} [position.history]
 * @returns {import("../types.js").Deal & {hands: string[][]}} with the hands as they are now
 */
export function setDeal({ hands: dealt, landlord, seat, history = [] }) {
  const seats = dealt.length;
  /** @param {number} index */
  const playerOf = (index) => (landlord + index) % seats;
  const hands = dealt.map((hand, each) =>
    without(hand, history.filter((_, index) => playerOf(index) === each).flat()),
  );
  const isOver = hands.some((hand) => !hand.length);
  const toAct = isOver ? [] : [playerOf(history.length)];
  const mayPass = history.slice(1 - seats).some((cards) => cards.length);
  return {
    phase: isOver ? "finished" : "playing",
    turn: history.length,
    waiting_for: toAct,
    landlord,
    actions: toAct.includes(seat) ? ["play", ...(mayPass ? ["pass"] : [])] : [],
    bids: [],
    doubles: hands.map(() => null),
    stake: 0,
    history,
    hand: hands[seat],
    hands,
    counts: hands.map((hand) => hand.length),
    kitty: [],
    redeals: 0,
    hash: dealt.join("/"),
    scores: null,
    result: null,
  };
}
