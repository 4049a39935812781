/** @file What the rail offers a player now, worked out from a snapshot. It touches no element. */

import { chipsOf } from "./scene.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./scene.js").Snapshot} Snapshot */

/**
 * @typedef {object} Offer
 * @property {number} chips
 * @property {boolean} mayBet
 * @property {number | null} currentBet in the round on the table, before any double
 * @property {number | null} earlierBet in the last finished round
 * @property {string[]} choices
 * @property {boolean} isDeciding whether the coach has anything to say
 * @property {boolean} isWaitedFor
 */

/**
 * @param {Snapshot} snapshot
 * @param {Scene} scene
 * @returns {Offer}
 */
export function offerFor(snapshot, scene) {
  const { game, seat } = snapshot;
  const mayBet = game.actions.includes("bet") && !scene.isTurning;
  const choices = scene.isTurning ? [] : choicesIn(snapshot);
  const isDeciding = choices.includes("stand") || choices.includes("decline");
  const betIn = (/** @type {typeof game.hands} */ hands) => {
    const own = hands.find((hand) => hand.seat === seat && !hand.former);
    return own ? own.bet / (own.doubled ? 2 : 1) : null;
  };
  return {
    chips: seat === null ? 0 : chipsOf(game, seat, scene),
    mayBet,
    currentBet: betIn(game.hands),
    earlierBet: betIn(game.last_round?.hands ?? []),
    choices,
    isDeciding,
    isWaitedFor: isDeciding || (mayBet && game.phase === "betting" && game.hands.length > 0),
  };
}

/**
 * The bet on the hand that the player is deciding about.
 * @param {Snapshot} snapshot
 */
export function betAtStake({ game, seat }) {
  const own = game.hands.find((hand) => hand.seat === seat);
  return (game.active_hand === null ? own : game.hands[game.active_hand])?.bet ?? 0;
}

/** @param {Snapshot} snapshot */
function choicesIn(snapshot) {
  const { game, seat } = snapshot;
  if (seat === null) return [];
  const chips = game.chips[seat] ?? 0;
  if (game.actions.includes("insurance")) {
    return chips >= betAtStake(snapshot) / 2 ? ["insure", "decline"] : ["decline"];
  }
  const hasStake = game.phase !== "finished" && game.hands.some((hand) => hand.seat === seat);
  if (chips < 1 && !hasStake) return ["refill"];
  return game.actions.filter((action) => action !== "bet" && action !== "dealer-play");
}
