/** @file Fits a hand to the screen: as few rows as leave a thumb's width of every card. */

import { isShort, screenKind } from "../screen.js";

/** In pixels: the least of a card's width that shows, and the narrowest card. */
const LEAST = {
  upright: { step: 31, width: 53 },
  sideways: { step: 26, width: 56 },
  wide: { step: 32, width: 84 },
};
const LARGE_PRINT = 1.3;
/** The shares of a card's width that its index needs, and past which it is all in view anyway. */
const [INDEX_SHARE, FULL_SHARE] = [0.37, 0.56];
/** Narrower phones than this keep its rows, with each card a little closer. */
const USUAL_ROOM = 360;
const MOST_ROWS = 3;

/** As shares of a card's width: its index's, and how far down its rank and its suit reach. */
const [INDEX_WIDTH, RANK_DEPTH, SUIT_DEPTH] = [0.28, 0.38, 0.64];
const INDEX_SCALE = 1.28;

/**
 * In pixels.
 * @typedef {object} Fit
 * @property {{length: number, step: number}[]} rows
 * @property {number} width of a card
 * @property {number} height
 * @property {number} rowStep
 * @property {number} index the scale of a card's index
 * @property {"all" | "index" | "rank"} shows how much of a card's face there is room for
 */

/**
 * @param {string[]} cards
 * @param {number} room the width to fill
 * @returns {Fit}
 */
export function fitHand(cards, room) {
  const screen = screenKind();
  const isLarge = document.documentElement.dataset.print === "large";
  const zoom = isLarge ? (screen === "sideways" ? 1.1 : LARGE_PRINT) : 1;
  const shrink = Math.min(1, room / USUAL_ROOM);
  const [leastStep, leastWidth] = Object.values(LEAST[screen]).map((size) => size * zoom * shrink);
  /** @param {number} width */
  const capacity = (width) => Math.floor((room - width) / leastStep + 1e-6) + 1;

  const count = Math.min(MOST_ROWS, Math.ceil(cards.length / capacity(leastWidth)));
  const even = Math.ceil(cards.length / count);
  const share = { upright: 0.105, sideways: 0.18, wide: 0.14 }[screen];
  const byHeight = innerHeight * share * zoom * (count === 1 || screen === "upright" ? 1 : 0.8);
  const width = Math.min(
    Math.max(leastWidth * 0.9, Math.min(byHeight, 120 * zoom)),
    Math.max(leastWidth / zoom, room - (even - 1) * leastStep),
    room / (1 + (even - 1) * INDEX_SHARE),
  );
  const lengths = breakRows(cards, count, Math.max(even, capacity(width)));
  // Every row is spread to the same span, so that the hand is one block.
  const roomyStep = Math.max(leastStep, width * FULL_SHARE);
  const span = Math.min(room - width, (Math.max(...lengths) - 1) * roomyStep);
  const rows = lengths.map((length) => ({ length, step: span / Math.max(1, length - 1) }));
  const step = Math.min(...rows.map((row) => row.step));
  return { rows, width, ...fitHeight(count, width, step, isLarge) };
}

/**
 * Where height is scarce, cards lose their blank lower half. In large print they lose their suits
 * too, which count for nothing in this game, so that the ranks can grow.
 * @param {number} rows
 * @param {number} width
 * @param {number} step
 * @param {boolean} isLarge
 * @returns {Omit<Fit, "rows" | "width">}
 */
function fitHeight(rows, width, step, isLarge) {
  if (isLarge && rows > 1 && innerHeight < 760) {
    const rowStep = Math.max(46, innerHeight * 0.075);
    const index = Math.min(rowStep / RANK_DEPTH, step / INDEX_WIDTH) / width;
    return { rowStep, height: rowStep + 6, index, shows: "rank" };
  }
  if (rows > 2 || screenKind() === "sideways" || (rows > 1 && isShort())) {
    const rowStep = Math.max(46, width * (rows > 1 ? 0.7 : 0.86));
    const index = Math.min(step / INDEX_WIDTH, rowStep / SUIT_DEPTH) / width;
    return { rowStep, height: rowStep + 10, index, shows: "index" };
  }
  const rowStep = Math.max(56, width * 0.84);
  return { rowStep, height: width * 1.4, index: INDEX_SCALE, shows: "all" };
}

/**
 * Near-even rows, which keep a rank together where there is room.
 * @param {string[]} cards
 * @param {number} count
 * @param {number} longest
 * @returns {number[]}
 */
function breakRows(cards, count, longest) {
  if (count <= 1) return [cards.length];
  const even = Math.ceil(cards.length / count);
  /** @param {number} at */
  const fits = (at) => at <= longest && cards.length - at <= longest * (count - 1);
  const near = [even, even - 1, even + 1];
  const at = near.find((each) => fits(each) && cards[each]?.[0] !== cards[each - 1]?.[0]) ?? even;
  return [at, ...breakRows(cards.slice(at), count - 1, longest)];
}
