/** @file Makes the small fans of a table: a play as it was read, or a hand that lies open. */

import { makeCard } from "../../cardsite/js/card.js";
import { make } from "../../cardsite/js/dom.js";
import { byRank } from "../rules/arranging.js";
import { laidOut } from "../rules/plays.js";

/**
 * @param {string[]} cards
 * @param {string} [ranks] as read
 * @param {string | null} [wild]
 */
export function makePlay(cards, ranks, wild) {
  return fanOf(laidOut(cards, ranks, wild), wild);
}

/**
 * @param {string[]} cards
 * @param {string | null} [wild]
 */
export function makeOpenHand(cards, wild) {
  return fanOf(
    byRank(cards, wild).map((card) => ({ card, rank: card[0] })),
    wild,
  );
}

/**
 * An open hand in even rows.
 * @param {string[]} cards
 * @param {number} longest
 * @param {string | null} [wild]
 */
export function makeOpenRows(cards, longest, wild) {
  const left = byRank(cards, wild);
  const count = Math.ceil(cards.length / longest);
  return Array.from({ length: count }, (_, row) =>
    makeOpenHand(left.splice(0, Math.ceil(left.length / (count - row))), wild),
  );
}

/**
 * @param {{card: string, rank: string}[]} faces
 * @param {string | null} [wild]
 */
function fanOf(faces, wild) {
  const cards = faces.map(({ card, rank }) => {
    const element = makeCard(card);
    if (card[0] === wild) element.setAttribute("wild", rank);
    return element;
  });
  const fan = make("span", { class: "fan" }, ...cards);
  fan.style.setProperty("--count", `${cards.length}`);
  return fan;
}
