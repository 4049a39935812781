/** @file Draws the dealer's cards and each player's hands, and deals new cards from the shoe. */

import { makeFan } from "../../cardsite/js/card.js";
import { find, make, redraw } from "../../cardsite/js/dom.js";
import { flyFrom, prefersStillness } from "../../cardsite/js/feedback.js";
import { gettext, signed } from "../../cardsite/js/i18n.js";
import { betChip } from "./chips.js";
import { amount, totalOf, verdict } from "./words.js";

/** @typedef {import("./scene.js").Scene} Scene */
/** @typedef {import("./scene.js").Hand} Hand */

const LONGEST_DEAL_MS = 700;

/** @type {Set<string> | null} The cards that have been dealt on screen; null before the first draw. */
let dealt = null;

/** @param {Scene} scene */
export function drawDealer({ round, dealer, dealerTotal, isSettled }) {
  const cards = find("#dealer-cards");
  const wasFaceDown = cards.querySelector("playing-card:not([card])") !== null;
  redraw(cards, [round, dealer], () => {
    const fan = markCards(makeFan(dealer), (index) => `${round} dealer ${index}`);
    if (wasFaceDown && dealer[1] && !prefersStillness())
      fan.children[1].classList.add("blackjack-hand-turning");
    return dealer.length ? [fan] : [];
  });
  const label = find("#dealer-total");
  label.textContent = `${dealerTotal}`;
  label.hidden = !isSettled;
  label.classList.toggle("bust", (dealerTotal ?? 0) > 21);
}

/**
 * One seat's hands, each with its total, its bet and at last its result.
 * @param {HTMLElement} place
 * @param {number} seat
 * @param {Scene} scene
 */
export function drawHands(place, seat, scene) {
  const hands = scene.hands.filter((hand) => hand.seat === seat);
  const active = scene.active === null ? -1 : hands.indexOf(scene.hands[scene.active]);
  redraw(place, [scene.round, hands, active], () => {
    /** @type {Record<string, number>} */
    const copies = {};
    return hands.map((hand, index) => {
      // A card keeps its name when a split moves it, so that it isn't dealt twice.
      const fan = markCards(makeFan(hand.cards), (at) => {
        const card = hand.cards[at];
        copies[card] = (copies[card] ?? 0) + 1;
        return `${scene.round} ${seat} ${card} ${copies[card]}`;
      });
      return drawHand(hand, fan, index === active, scene.dealerTotal ?? 0);
    });
  });
}

/** Flies in the cards that are new since the last call, in the order of a real deal. */
export function dealNewCards() {
  const cards = [...document.querySelectorAll("playing-card[data-dealt]")];
  const name = (/** @type {Element} */ card) => card.getAttribute("data-dealt") ?? "";
  const fresh = cards.filter((card) => dealt && !dealt.has(name(card)));
  dealt = new Set(cards.map(name));
  const order = (/** @type {Element} */ card) =>
    (card.previousElementSibling ? 2 : 0) + (card.closest(".baize-dealer") ? 1 : 0);
  const pause = Math.min(130, LONGEST_DEAL_MS / fresh.length);
  fresh.sort((one, other) => order(one) - order(other));
  for (const [index, card] of fresh.entries()) flyFrom(card, find("#shoe"), index * pause);
  return fresh.length;
}

/**
 * @param {HTMLElement} fan
 * @param {(index: number) => string} nameOf
 */
function markCards(fan, nameOf) {
  for (const [index, card] of [...fan.children].entries()) {
    card.setAttribute("data-dealt", nameOf(index));
  }
  fan.classList.toggle("long", fan.children.length > 4);
  return fan;
}

/**
 * @param {Hand} hand
 * @param {HTMLElement} fan
 * @param {boolean} isActive
 * @param {number} dealerTotal
 */
function drawHand(hand, fan, isActive, dealerTotal) {
  const { net } = hand;
  const mood = net === null ? "" : net > 0 ? "won" : net < 0 ? "lost" : "even";
  const why = verdict(hand, dealerTotal);
  const total = make(
    "b",
    { class: `blackjack-total ${hand.total > 21 ? "bust" : ""}` },
    totalOf(hand),
  );
  const chips =
    net === null ? betChip(hand.bet) : make("b", { class: "blackjack-hand-net" }, signed(net));
  return make(
    "div",
    {
      class: `blackjack-hand ${mood}`,
      "aria-current": isActive && "true",
      "data-natural": hand.natural,
    },
    hand.cards.length > 0 && fan,
    make("p", { class: "blackjack-hand-facts" }, hand.cards.length > 0 && total, chips),
    Boolean(hand.insurance) &&
      make("small", {}, gettext("Insurance %(chips)s", { chips: amount(hand.insurance ?? 0) })),
    why && make("p", { class: "blackjack-hand-verdict" }, why),
  );
}
