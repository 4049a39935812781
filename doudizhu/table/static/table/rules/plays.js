/**
 * @file Reads a selection as a play at once, by the shapes that the server gives for the variant.
 * The server still decides. A test holds this to the same answers as cards_core.doudizhu.
 */

export const RANKS = "3456789TJQKA2LB";
export const ACE = 11;
export const TWO = 12;
const [LITTLE_JOKER, BIG_JOKER] = [13, 14];

/**
 * A body of consecutive ranks, `width` cards of each, and `kickers` for each of those ranks.
 * @typedef {{width: number, shortest: number, longest: number, kickers: number, kicker_width: number}} Shape
 */

/** @typedef {{decks: number, shapes: Record<string, Shape>, wild?: string | null}} Rules */

/**
 * @typedef {object} Play
 * @property {string} kind
 * @property {string} ranks as read, ascending
 * @property {number} low the body's lowest rank, as an index of RANKS
 * @property {number} grade of a bomb: -1 with a wild card, 1 of wild cards alone, otherwise 0
 */

/** Cards can be misread in several ways. The first of these is the likeliest to have been meant. */
const FAULTS = [
  "kicker_both_jokers",
  "kicker_extends_chain",
  "kicker_four_of_rank",
  "kicker_in_body",
  "chain_past_ace",
  "chain_too_short",
];

/** @param {Iterable<string>} cards or their ranks */
export function countRanks(cards) {
  const counts = Array.from(RANKS, () => 0);
  for (const card of cards) counts[RANKS.indexOf(card[0])]++;
  return counts;
}

/**
 * What is left when each of `taken` is removed once. With two decks, a card has a twin.
 * @param {string[]} cards
 * @param {string[]} taken
 */
export function without(cards, taken) {
  const left = [...cards];
  for (const card of taken) if (left.includes(card)) left.splice(left.indexOf(card), 1);
  return left;
}

/** @param {Shape} shape */
export function cardsPerRank({ width, kickers, kicker_width }) {
  return width + kickers * kicker_width;
}

/**
 * The play that the cards make as themselves, or the code of the reason that they make none.
 * @param {Iterable<string>} cards or their ranks
 * @param {Rules} rules
 * @returns {Play | string}
 */
export function classify(cards, { decks, shapes }) {
  const counts = countRanks(cards);
  const ranks = counts.map((count, rank) => RANKS[rank].repeat(count)).join("");
  const size = ranks.length;
  /** @param {string} kind @param {number} low */
  const play = (kind, low) => ({ kind, ranks, low, grade: 0 });
  if (!size) return "no_cards";
  if (Math.max(...counts) > 4 * decks || Math.max(counts[LITTLE_JOKER], counts[BIG_JOKER]) > decks)
    return "illegal_play";
  if (ranks === "L".repeat(decks) + "B".repeat(decks)) return play("rocket", LITTLE_JOKER);
  if (size >= 4 && counts.includes(size)) return play("bomb", counts.indexOf(size));

  const faults = new Set();
  for (const [kind, shape] of Object.entries(shapes)) {
    const length = size / cardsPerRank(shape);
    if (length % 1 || length < Math.min(shape.shortest, 2) || length > shape.longest) continue;
    for (let low = 0; low + length <= RANKS.length; low++) {
      if (Math.min(...counts.slice(low, low + length)) < shape.width) continue;
      const fault = faultOf(counts, shape, low, low + length - 1);
      if (!fault) return play(kind, low);
      faults.add(fault);
    }
  }
  if (size >= 5 && wrapsRound(counts)) faults.add("chain_past_ace");
  if (ranks.slice(3) === "LB" && counts.includes(3)) faults.add("kicker_both_jokers");
  return FAULTS.find((code) => faults.has(code)) ?? "illegal_play";
}

/**
 * The play that the cards make when they are read as those ranks, if any.
 * @param {string[]} cards
 * @param {string | undefined} ranks
 * @param {Rules} rules
 * @returns {Play | null}
 */
export function readAs(cards, ranks, rules) {
  const play = classify(ranks || cards, rules);
  if (typeof play === "string") return null;
  const wilds = cards.filter((card) => card[0] === rules.wild).length;
  if (play.kind !== "bomb" || !wilds) return play;
  return { ...play, grade: wilds === cards.length ? 1 : -1 };
}

/**
 * Every play that the cards can be, with each wild card standing for any rank but a joker.
 * @param {string[]} cards
 * @param {Rules} rules
 */
export function readings(cards, rules) {
  const plain = cards.map((card) => card[0]).filter((rank) => rank !== rules.wild);
  const wilds = cards.length - plain.length;
  const spellings = plain.length ? [...standIns(wilds, 0)].map((s) => plain.join("") + s) : [""];
  return spellings.flatMap((ranks) => readAs(cards, ranks, rules) ?? []);
}

/** @param {Play} play */
export function isBomb({ kind }) {
  return kind === "bomb" || kind === "rocket";
}

/**
 * @param {Play} play
 * @param {Play | null} other
 */
export function beats(play, other) {
  if (!other) return true;
  const longer = play.ranks.length - other.ranks.length;
  if (play.kind !== other.kind) return isBomb(play) && other.kind !== "rocket";
  if (play.kind === "bomb") return (longer || play.grade - other.grade || play.low - other.low) > 0;
  return !longer && play.low > other.low;
}

/**
 * The readings that can be played now, strongest first, or the code of the reason that none can.
 * Those that differ only in their kickers are one choice to a player, and are given once.
 * @param {string[]} cards
 * @param {Play | null} toBeat
 * @param {Rules} rules
 * @returns {Play[] | string}
 */
export function judge(cards, toBeat, rules) {
  const all = readings(cards, rules);
  if (!all.length) {
    const fault = classify(cards, rules);
    const hasWild = cards.some((card) => card[0] === rules.wild);
    return typeof fault === "string" && !hasWild ? fault : "illegal_play";
  }
  const playable = all.filter((play) => beats(play, toBeat));
  if (toBeat && !playable.length) {
    const isAlike = all.some((p) => p.kind === toBeat.kind && cards.length === toBeat.ranks.length);
    return isAlike || isBomb(toBeat) ? "too_low" : "wrong_shape";
  }
  const distinct = new Map(playable.reverse().map((play) => [play.kind + play.low, play]));
  return [...distinct.values()].sort((a, b) => +isBomb(b) - +isBomb(a) || b.low - a.low);
}

/**
 * A play as people lay it down: its body, then its kickers, each card with the rank that it is
 * read as.
 * @param {string[]} cards
 * @param {string} [ranks] as read, where wild cards stand for others
 * @param {string | null} [wild]
 */
export function laidOut(cards, ranks, wild) {
  const plain = cards.filter((card) => !ranks || card[0] !== wild);
  const stoodFor = without(
    [...(ranks ?? "")],
    plain.map((card) => card[0]),
  );
  const faces = [
    ...plain.map((card) => ({ card, rank: card[0] })),
    ...without(cards, plain).map((card, index) => ({ card, rank: stoodFor[index] })),
  ];
  const counts = countRanks(faces.map(({ rank }) => rank));
  /** @param {{rank: string}} face */
  const weight = ({ rank }) => counts[RANKS.indexOf(rank)] * RANKS.length + RANKS.indexOf(rank);
  return faces.sort((a, b) => weight(b) - weight(a));
}

/**
 * Each choice of `count` ranks from `lowest` to the 2, with repeats.
 * @param {number} count
 * @param {number} lowest
 * @returns {Generator<string>}
 */
function* standIns(count, lowest) {
  if (!count) return yield "";
  for (let rank = lowest; rank <= TWO; rank++) {
    for (const rest of standIns(count - 1, rank)) yield RANKS[rank] + rest;
  }
}

/**
 * @param {number[]} counts
 * @param {Shape} shape
 * @param {number} low
 * @param {number} high
 */
function faultOf(counts, shape, low, high) {
  const kickers = counts.map(
    (count, rank) => count - (rank >= low && rank <= high ? shape.width : 0),
  );
  if (shape.kicker_width === 2 && kickers.some((count) => count % 2)) return "illegal_play";
  if (high > low && high > ACE) return "chain_past_ace";
  if (high - low + 1 < shape.shortest) {
    return (high - low + 1) * shape.width > 2 ? "chain_too_short" : "illegal_play";
  }
  if (kickers.slice(low, high + 1).some(Boolean)) return "kicker_in_body";
  if (kickers[LITTLE_JOKER] && kickers[BIG_JOKER]) return "kicker_both_jokers";
  if (Math.max(...kickers) >= 4) return "kicker_four_of_rank";
  const isLonger = [low - 1, high + 1].some((rank) => rank <= ACE && kickers[rank] === 3);
  return isLonger ? "kicker_extends_chain" : null;
}

/**
 * Whether this would be a chain if the 2 came before the 3, as in A2345.
 * @param {number[]} counts
 */
function wrapsRound(counts) {
  if (!counts[TWO] || !counts[0] || counts[LITTLE_JOKER] || counts[BIG_JOKER]) return false;
  const ring = counts.slice(0, TWO + 1);
  const runs = ring.filter((count, rank) => count && !ring.at(rank - 1)).length;
  return runs <= 1 && ring.every((count) => count === 0 || count === counts[TWO]);
}
