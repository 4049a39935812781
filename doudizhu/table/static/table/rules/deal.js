/** @file What follows from a deal as the server shows it: its rules, and who played what. */

import { pageData } from "../../cardsite/js/dom.js";
import { readAs, without } from "./plays.js";

/** @typedef {import("../types.js").Deal} Deal */
/** @typedef {import("../types.js").Move} Move */
/** @typedef {import("./plays.js").Play} Play */

/**
 * One entry of the history. A pass has no cards and no play.
 * @typedef {{index: number, seat: number, cards: string[], play: Play | null, isLead: boolean}} Turn
 */

/** @type {Record<string, import("../types.js").Variant>} */
const VARIANTS = pageData("variants");
export const CLASSIC = VARIANTS.classic;

/** @param {Deal} deal */
export function rulesOf(deal) {
  return { ...VARIANTS[deal.variant ?? "classic"], wild: deal.wild };
}

/**
 * @param {Deal} deal
 * @param {number} [from] the first index wanted
 * @returns {Turn[]}
 */
export function turnsOf(deal, from = 0) {
  const seats = deal.counts.length;
  const start = Math.max(0, from);
  return deal.history.slice(start).map((cards, offset) => {
    const index = start + offset;
    const others = deal.history.slice(Math.max(0, index - seats + 1), index);
    return {
      index,
      seat: ((deal.landlord ?? 0) + index) % seats,
      cards,
      play: readAs(cards, deal.readings?.[index]?.as, rulesOf(deal)),
      isLead: others.every((earlier) => !earlier.length),
    };
  });
}

/**
 * @param {Deal} deal
 * @param {number} seat
 */
export function playedBy({ history, landlord, counts }, seat) {
  return history.filter((_, index) => ((landlord ?? 0) + index) % counts.length === seat).flat();
}

/**
 * With two players, the cards that the farmer may have left, by the bids so far. Otherwise 0.
 * @param {Deal} deal
 */
export function allowanceOf(deal) {
  return rulesOf(deal).has_allowance ? deal.bids.filter(({ type }) => type !== "pass").length : 0;
}

/**
 * How many more cards a seat must play to win.
 * @param {Deal} deal
 * @param {number} seat
 */
export function cardsToGo({ counts, landlord, allowance }, seat) {
  return counts[seat] - (seat === landlord ? 0 : (allowance ?? 0));
}

/**
 * The turns that lie on the felt: each seat's last, back to the lead.
 * @param {Deal} deal
 */
export function turnsOnFelt(deal) {
  const round = turnsOf(deal, deal.history.length - deal.counts.length);
  return round.slice(Math.max(0, round.map((turn) => turn.isLead).lastIndexOf(true)));
}

/**
 * The play to beat; null for a lead. In a finished deal, the winning play.
 * @param {Deal} deal
 */
export function topTurn(deal) {
  const round = turnsOf(deal, deal.history.length - deal.counts.length + 1);
  return round.reverse().find((turn) => turn.play) ?? null;
}

/**
 * @param {Deal} deal
 * @param {number} seat
 * @param {number | null} other
 */
export function arePartners({ landlord }, seat, other) {
  return landlord !== null && other !== null && new Set([seat, other, landlord]).size === 3;
}

/**
 * The deal just after a seat's move, as far as that can be known without the server.
 * @param {Deal} deal
 * @param {number} seat
 * @param {Move} move
 * @returns {Deal}
 */
export function afterMove(deal, seat, move) {
  const waiting = { ...deal, actions: [], waiting_for: deal.waiting_for.filter((s) => s !== seat) };
  if (!deal.actions.includes("play") || !["play", "pass"].includes(move.type)) return waiting;
  const cards = move.cards ?? [];
  return {
    ...waiting,
    hand: without(deal.hand, cards),
    history: [...deal.history, cards],
    readings: deal.readings && [...deal.readings, { as: move.as }],
  };
}
