/** @file Fits a hand to the screen: as few rows as leave a thumb's width of every card. */

import { isLow, screenKind } from "../screen.js";

/** In pixels, the least that shows of a card and the narrowest card; and the share of the height. */
const SCREENS = {
  upright: { step: 31, width: 53, share: 0.105 },
  sideways: { step: 26, width: 56, share: 0.18 },
  wide: { step: 32, width: 84, share: 0.14 },
};
/** How much taller large print makes the ranks. */
const LARGE_PRINT = 1.36;
/** Narrower phones than this keep its rows, with each card a little closer. */
const USUAL_ROOM = 363;
const LEAST_ROW_STEP = 46;
/** As shares of `print`: the index's width, and how far down its rank and its suit reach. */
const [INDEX_WIDTH, RANK_DEPTH, SUIT_DEPTH] = [0.27, 0.36, 0.64];

/**
 * In pixels.
 * @typedef {object} Fit
 * @property {number[]} rows how many cards each has
 * @property {number} width of a card
 * @property {number} height
 * @property {number} step from one card to the next in a row
 * @property {number} rowStep
 * @property {number} lift how far a selected card rises
 * @property {number} print the width of a card whose index is naturally as large as these are
 * @property {"all" | "index" | "rank"} shows how much of a card's face there is room for
 */

/**
 * @param {string[][]} groups of cards, each of which stays in one row if it can
 * @param {number} room the width to fill
 * @returns {Fit}
 */
export function fitHand(groups, room) {
  const usual = fitUsual(groups, room);
  const isLarge = document.documentElement.dataset.print === "large";
  const fit = isLarge ? fitLarge(groups, room, usual) : usual;
  const lift = Math.min(24, Math.max(10, fit.width * 0.19));
  // A raised card stops short of the ranks in the row above.
  return { ...fit, lift, rowStep: Math.max(fit.rowStep, fit.print * RANK_DEPTH + lift) };
}

/**
 * Where height is scarce, cards lose their blank lower half.
 * @param {string[][]} groups
 * @param {number} room
 * @returns {Omit<Fit, "lift">}
 */
function fitUsual(groups, room) {
  const screen = screenKind();
  const least = SCREENS[screen];
  const shrink = Math.min(1, room / USUAL_ROOM);
  const rows = breakRows(groups, room, least.step * shrink, least.width * shrink);
  const byHeight = innerHeight * least.share * (rows.length > 1 && screen !== "upright" ? 0.8 : 1);
  const wanted = Math.min(120, Math.max(least.width * shrink, byHeight));
  const { width, step } = spread(rows, room, least.step * shrink, wanted, wanted * 0.56);
  const isCut = rows.length > 2 || screen === "sideways" || (rows.length > 1 && isLow());
  const rowStep = isCut
    ? Math.max(LEAST_ROW_STEP, wanted * (rows.length > 1 ? 0.62 : 0.82))
    : Math.max(56, wanted * 0.84);
  const print = Math.min(step / INDEX_WIDTH, isCut ? rowStep / SUIT_DEPTH : wanted * 1.28);
  const height = isCut ? rowStep + 10 : wanted * 1.4;
  const shows = isCut || print > width * 1.4 ? "index" : "all";
  return { rows, width, height, step, rowStep, print, shows };
}

/**
 * Where height is scarce, cards lose their suits too, which count for nothing in this game.
 * @param {string[][]} groups
 * @param {number} room
 * @param {Omit<Fit, "lift">} usual
 * @returns {Omit<Fit, "lift">}
 */
function fitLarge(groups, room, usual) {
  const print = usual.print * LARGE_PRINT;
  const least = Math.max(print * INDEX_WIDTH, Math.min(usual.step, SCREENS.upright.step));
  const rows = breakRows(groups, room, least, least * 1.1);
  const { width, step } = spread(rows, room, least, print * 0.6, print * 0.4);
  const shows = rows.length === 1 && screenKind() !== "sideways" ? "index" : "rank";
  const height = Math.max(LEAST_ROW_STEP + 6, print * (shows === "index" ? 0.75 : 0.46));
  return { rows, width, height, step, rowStep: LEAST_ROW_STEP, print, shows };
}

/**
 * The width and the step, as near to those wanted as the longest row allows.
 * @param {number[]} rows
 * @param {number} room
 * @param {number} leastStep
 * @param {number} wantedWidth
 * @param {number} wantedStep
 */
function spread(rows, room, leastStep, wantedWidth, wantedStep) {
  const steps = Math.max(...rows) - 1;
  const width = Math.min(wantedWidth, room - steps * leastStep);
  return { width, step: Math.min(Math.max(leastStep, wantedStep), (room - width) / (steps || 1)) };
}

/**
 * The lengths of the fewest rows that fit. They end between groups if they can, or else between
 * ranks, and are otherwise even.
 * @param {string[][]} groups
 * @param {number} room
 * @param {number} step
 * @param {number} width
 */
function breakRows(groups, room, step, width) {
  const longest = Math.floor((room - width) / step + 1e-6) + 1;
  // What a break before each card would part: 2 for a rank, and 1 for a group.
  const harms = groups.flatMap((cards) =>
    cards.map((card, index) => (index ? 1 + Number(card[0] === cards[index - 1][0]) : 0)),
  );
  const rows = [];
  for (let count = Math.ceil(harms.length / longest); count > 1; count--) {
    const even = harms.length / count + 0.1;
    const [length] = [...harms.keys()]
      .filter((at) => at <= longest && harms.length - at <= longest * (count - 1))
      .sort((a, b) => harms[a] - harms[b] || Math.abs(a - even) - Math.abs(b - even));
    rows.push(harms.splice(0, length).length);
  }
  return [...rows, harms.length];
}
