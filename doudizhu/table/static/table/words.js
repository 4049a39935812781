/** @file The names of plays, bids and roles. */

import { rankName } from "../cardsite/js/card.js";
import { pageData } from "../cardsite/js/dom.js";
import { gettext, ngettext, pgettext } from "../cardsite/js/i18n.js";
import { laidOut } from "./rules/plays.js";

/** @typedef {import("./rules/plays.js").Play} Play */

/** @type {Record<string, string>} */
const FAULTS = pageData("illegal-plays");

/** @type {Record<string, string>} */
export const KIND_NAMES = {
  single: pgettext("doudizhu", "Single"),
  pair: pgettext("doudizhu", "Pair"),
  triple: pgettext("doudizhu", "Triple"),
  triple_single: pgettext("doudizhu", "Triple with a single"),
  triple_pair: pgettext("doudizhu", "Triple with a pair"),
  straight: pgettext("doudizhu", "Straight"),
  pair_straight: pgettext("doudizhu", "Straight of pairs"),
  plane: pgettext("doudizhu", "Plane"),
  plane_singles: pgettext("doudizhu", "Plane with singles"),
  plane_pairs: pgettext("doudizhu", "Plane with pairs"),
  four_singles: pgettext("doudizhu", "Four with two singles"),
  four_pairs: pgettext("doudizhu", "Four with two pairs"),
  bomb: pgettext("doudizhu", "Bomb"),
  rocket: pgettext("doudizhu", "Rocket"),
};

/** The word for each action, as a button and once done. @type {Record<string, string>} */
export const ACTION_NAMES = {
  call: pgettext("doudizhu", "Call landlord"),
  rob: pgettext("doudizhu", "Rob landlord"),
  double: pgettext("doudizhu", "Double"),
  redouble: pgettext("doudizhu", "Redouble"),
  open_hand: pgettext("doudizhu", "Open hand ×2"),
  play: pgettext("doudizhu", "Play"),
};

/** The word for passing in place of each action. @type {Record<string, string>} */
export const PASS_NAMES = {
  bid: pgettext("instead of bidding", "Pass"),
  call: pgettext("instead of bidding", "Pass"),
  rob: pgettext("instead of robbing", "Pass"),
  double: pgettext("doudizhu", "No double"),
  redouble: pgettext("doudizhu", "No redouble"),
  play: pgettext("instead of playing", "Pass"),
};

/** What can double a stake. @type {Record<string, string>} */
export const MULTIPLIER_NAMES = {
  rob: pgettext("doudizhu", "Rob"),
  open_hand: pgettext("doudizhu", "Open hand"),
  bomb: KIND_NAMES.bomb,
  rocket: KIND_NAMES.rocket,
  spring: pgettext("doudizhu", "Spring"),
  anti_spring: pgettext("doudizhu", "Anti-spring"),
};

/** One card of a rank, and several, as they are said aloud. @type {Record<string, string[]>} */
const CALLS = {
  3: [pgettext("said aloud", "three"), pgettext("said aloud", "threes")],
  4: [pgettext("said aloud", "four"), pgettext("said aloud", "fours")],
  5: [pgettext("said aloud", "five"), pgettext("said aloud", "fives")],
  6: [pgettext("said aloud", "six"), pgettext("said aloud", "sixes")],
  7: [pgettext("said aloud", "seven"), pgettext("said aloud", "sevens")],
  8: [pgettext("said aloud", "eight"), pgettext("said aloud", "eights")],
  9: [pgettext("said aloud", "nine"), pgettext("said aloud", "nines")],
  T: [pgettext("said aloud", "ten"), pgettext("said aloud", "tens")],
  J: [pgettext("said aloud", "jack"), pgettext("said aloud", "jacks")],
  Q: [pgettext("said aloud", "queen"), pgettext("said aloud", "queens")],
  K: [pgettext("said aloud", "king"), pgettext("said aloud", "kings")],
  A: [pgettext("said aloud", "ace"), pgettext("said aloud", "aces")],
  2: [pgettext("said aloud", "two"), pgettext("said aloud", "twos")],
  L: [pgettext("said aloud", "little joker"), pgettext("said aloud", "little jokers")],
  B: [pgettext("said aloud", "big joker"), pgettext("said aloud", "big jokers")],
};

/** @param {number} points */
export function bidName(points) {
  return gettext("Bid %(points)s", { points });
}

/**
 * @param {import("./types.js").Bid[]} bids
 * @param {number} index
 */
export function describeBid(bids, index) {
  const { type, points } = bids[index];
  if (type !== "pass") return points ? bidName(points) : ACTION_NAMES[type];
  return PASS_NAMES[bids.slice(0, index).some((bid) => bid.type === "call") ? "rob" : "bid"];
}

/**
 * Whether a seat's double is the landlord's answer to the farmers who doubled, and theirs alone.
 * @param {import("./types.js").Deal} deal
 * @param {number} seat
 */
function isRedouble({ doubles, landlord }, seat) {
  return seat === landlord && doubles.some((doubled, each) => doubled && each !== seat);
}

/**
 * @param {import("./types.js").Deal} deal
 * @param {number} seat
 */
export function describeDouble(deal, seat) {
  return (deal.doubles[seat] ? ACTION_NAMES : PASS_NAMES)[
    isRedouble(deal, seat) ? "redouble" : "double"
  ];
}

/**
 * A play in full, for a screen reader.
 * @param {Play} play
 */
export function describeReading({ kind, ranks }) {
  const names = laidOut([...ranks]).map(({ rank }) => rankName(rank));
  return `${KIND_NAMES[kind]}, ${names.join(" ")}`;
}

/**
 * A play as players call it.
 * @param {Play} play
 */
export function callOf({ kind, ranks }) {
  const [one, many] = CALLS[ranks[0]];
  if (kind === "pair") return gettext("Pair of %(ranks)s", { ranks: many });
  if (kind === "triple") return gettext("Three %(ranks)s", { ranks: many });
  return kind === "single" ? one : KIND_NAMES[kind];
}

/**
 * Why cards can't be played, in the server's words.
 * @param {string} code
 */
export function faultText(code) {
  return FAULTS[code];
}

/** @param {number} allowance */
export function describeAllowance(allowance) {
  return ngettext(
    "The farmer wins with %(count)s card left",
    "The farmer wins with %(count)s cards left",
    allowance,
  );
}

/** @param {boolean} isLandlord */
export function roleName(isLandlord) {
  return isLandlord ? gettext("Landlord") : gettext("Farmer");
}
