/** @file The tutorial's set hands. The learner has seat 0; seat 1 is on their right. */

import { gettext, pgettext } from "../cardsite/js/i18n.js";

/**
 * Hands and plays are ranks, and "" is a pass. The turns go round from the landlord; the
 * learner's come with the coach's words.
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string[]} hands
 * @property {number} landlord
 * @property {(string | [string, string])[]} turns
 * @property {string} moral
 */

/** @type {Lesson[]} */
export const LESSONS = [
  {
    title: pgettext("a lesson", "Beating and passing"),
    hands: ["2QQ6", "J8754", "AAT943"],
    landlord: 2,
    turns: [
      "9",
      [
        "2",
        gettext(
          "The first to run out of cards wins. Beat the 9: a 2 is higher even than an ace. Tap your 2, then Play.",
        ),
      ],
      "",
      "",
      [
        "QQ",
        gettext(
          "Nobody beat it, so you lead, with any play you like. Tap both queens, and play the pair.",
        ),
      ],
      "",
      "AA",
      ["", gettext("Only a higher pair beats a pair. You have none, so pass.")],
      "",
      "3",
      ["6", gettext("The landlord leads a 3. Beat it with your last card.")],
    ],
    moral: gettext("You win! From low to high: 3 to 10, J, Q, K, A, 2, then the two jokers."),
  },
  {
    title: pgettext("a lesson", "Chains"),
    hands: ["KKKJT9987", "2AQQ6543", "AJT86643"],
    landlord: 0,
    turns: [
      [
        "JT987",
        gettext(
          "Five or more ranks in a row make a straight. Swipe across your cards from the J to the 7, then Play.",
        ),
      ],
      "",
      "",
      [
        "KKK9",
        gettext("Three of a kind can carry one more card, or a pair. Play your kings with the 9."),
      ],
    ],
    moral: gettext(
      "Nine cards in two turns! Three or more pairs in a row make a chain too, and so do two triples.",
    ),
  },
  {
    title: pgettext("a lesson", "Bombs"),
    hands: ["BL66665", "2Q87743", "AKQJT99993"],
    landlord: 2,
    turns: [
      "AKQJT",
      [
        "6666",
        gettext(
          "No straight is higher, but four of a kind is a bomb, and beats any ordinary play. Tap a 6, then Play.",
        ),
      ],
      "",
      "9999",
      [
        "BL",
        gettext("A higher bomb! The two jokers are the rocket, which beats everything. Play them."),
      ],
      "",
      "",
      ["5", gettext("Each bomb has doubled the stake: see above. Now play your last card.")],
    ],
    moral: gettext("Eight times the stake! Bombs double what you can lose, too."),
  },
  {
    title: pgettext("a lesson", "Your partner"),
    hands: ["A8743", "KQ5", "JT9964"],
    landlord: 2,
    turns: [
      "6",
      [
        "7",
        gettext(
          "The two farmers, in straw hats, play together against the landlord. Beat the 6 with your 7.",
        ),
      ],
      "K",
      "",
      ["", gettext("Your partner’s king is winning. Keep your ace, and pass.")],
      "5",
      "J",
      ["A", gettext("Your partner has one card left. Take the lead with your ace.")],
      "",
      "",
      ["3", gettext("Now lead your lowest card, so that your partner can go out.")],
      "Q",
    ],
    moral: gettext("When either farmer runs out of cards, both win."),
  },
];

/** The last lesson has no turns of play. */
export const BIDDING = {
  title: pgettext("a lesson", "Bidding"),
  hand: "B222AAKKQJT988743",
  kitty: "A65",
  advice: gettext(
    "A deal starts with bids for landlord. Count your 2s and jokers: with two, bid 1; with three, bid 2. You have four, so bid 3.",
  ),
  moral: gettext(
    "The landlord takes the kitty (three more cards), leads, and wins or loses double. That is the whole game!",
  ),
};
