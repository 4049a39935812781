/** @file Checks a finished deal against what this browser saw and sent. See docs/fairness.md. */

import { RANKS, TWO, without } from "./plays.js";
import { sha256 } from "./sha256.js";

/** @typedef {import("../types.js").Variant} Variant */

/**
 * What this browser knew before a deal was over.
 * @typedef {object} Evidence
 * @property {string} hash
 * @property {string} [value] sent with "ready"
 * @property {number} [seat]
 * @property {number[]} [bots] their seats, which add no value
 * @property {string[][]} hands the first that it saw of its own hand, for each redeal
 */

/** @typedef {"fair" | "consistent" | "other_value" | "hash" | "value" | "cards"} Verdict */

const DECK = [..."23456789TJQKA"]
  .flatMap((rank) => [..."SHDC"].map((suit) => rank + suit))
  .concat("LJ", "BJ");

/**
 * The hands by seat, the kitty and the wild rank.
 * @param {string} secret
 * @param {string[]} values
 * @param {number} redeals
 * @param {Variant} variant
 */
export function dealt(secret, values, redeals, variant) {
  const { seats, decks, hand_size, kitty_size, ranks_out, deals_clumps, has_wild } = variant;
  const deck = DECK.filter((card) => !ranks_out.includes(card[0]));
  /** @param {string} name */
  const key = (name) => sha256([secret, ...values, redeals, name].join(":"));
  /** @param {string} card @param {number} copy */
  const cardKey = (card, copy) => {
    if (!deals_clumps) return key(decks > 1 ? `${card}:${copy}` : card);
    return key(`clump:${key(card) < "3" ? card : card[0]}`) + key(card);
  };
  const cards = sortedBy(Array(decks).fill(deck).flat(), (card, index) =>
    cardKey(card, Math.floor(index / deck.length)),
  );
  const piles = [...Array(seats).keys()];
  return {
    hands: (deals_clumps ? sortedBy(piles, (pile) => key(`pile:${pile}`)) : piles).map((pile) =>
      cards.slice(pile * hand_size, (pile + 1) * hand_size),
    ),
    kitty: cards.slice(seats * hand_size).slice(0, kitty_size),
    wild: has_wild ? sortedBy([...RANKS.slice(0, TWO + 1)], (r) => key(`wild:${r}`))[0] : null,
  };
}

/**
 * "fair" needs evidence of all of it; "consistent" is all that can be said without that.
 * "other_value" accuses nobody, since a Ready from another device replaces this browser's value.
 * The other verdicts name what is wrong.
 * @param {import("../types.js").Deal} deal a finished one
 * @param {Evidence | undefined} evidence
 * @param {Variant} variant
 * @returns {Verdict}
 */
export function check(deal, evidence, variant) {
  if (!deal.result?.secret) throw new Error("The deal’s secret is not out.");
  const { secret, values, hands } = deal.result;
  if (sha256(secret) !== deal.hash || (evidence && evidence.hash !== deal.hash)) return "hash";
  // The server could choose a value for its own bots after seeing everybody else's.
  if (evidence?.bots?.some((seat) => values[seat])) return "value";

  const last = dealt(secret, values, deal.redeals, variant);
  /** @param {number} seat @param {number} redeals */
  const given = (seat, redeals) => {
    if (redeals !== deal.redeals) return dealt(secret, values, redeals, variant).hands[seat];
    return seat === deal.landlord ? [...last.hands[seat], ...last.kitty] : last.hands[seat];
  };
  /** @param {number} seat */
  const shown = (seat) =>
    deal.history
      .filter((_, index) => ((deal.landlord ?? 0) + index) % variant.seats === seat)
      .flat()
      .concat(hands[seat]);
  const isAsDealt =
    last.hands.every((_, seat) => isSame(shown(seat), given(seat, deal.redeals))) &&
    isSame(deal.kitty, last.kitty) &&
    (deal.wild ?? null) === last.wild &&
    (evidence?.hands ?? []).every(
      (hand, redeals) => !hand || !without(hand, given(evidence?.seat ?? 0, redeals)).length,
    );
  if (!isAsDealt) return "cards";
  if (evidence?.value && values[evidence.seat ?? -1] !== evidence.value) return "other_value";

  // A server that could skip redeals unseen could pick the one that it liked.
  const sawEach = evidence?.hands.filter(Boolean).length === deal.redeals + 1;
  return evidence?.value && sawEach ? "fair" : "consistent";
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T, index: number) => string} keyOf
 */
function sortedBy(items, keyOf) {
  const keyed = items.map((item, index) => ({ item, key: keyOf(item, index) }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ item }) => item);
}

/**
 * @param {string[]} one
 * @param {string[]} other
 */
function isSame(one, other) {
  return one.length === other.length && !without(one, other).length;
}
