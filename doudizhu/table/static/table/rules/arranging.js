/** @file Puts a hand in order: by rank, or in the combinations that empty it in the fewest plays. */

import { ACE, countRanks, RANKS, without } from "./plays.js";

/** @typedef {import("./plays.js").Rules} Rules */
/** @typedef {{low: number, length: number, width: number}} Chain */

/**
 * Roughly the turns that a rank costs, by its number of cards. A triple takes a kicker with it, and
 * a single is a little harder to get rid of than a pair.
 */
const TURNS = [0, 1.1, 1, 0.2];

/**
 * High to low, with the wild cards first.
 * @param {string[]} cards
 * @param {string | null} [wild]
 */
export function byRank(cards, wild) {
  /** @param {string} card */
  const height = (card) => (card[0] === wild ? RANKS.length : RANKS.indexOf(card[0]));
  return [...cards].sort(
    (a, b) => height(b) - height(a) || "SHCD".indexOf(a[1]) - "SHCD".indexOf(b[1]),
  );
}

/**
 * The wild cards, the rocket, each bomb, each chain, then the triples, the pairs and the singles.
 * A bomb is never split.
 * @param {string[]} cards
 * @param {Rules} rules
 * @returns {string[][]}
 */
export function byCombination(cards, rules) {
  let left = byRank(cards);
  /** @param {string} rank */
  const ofRank = (rank) => left.filter((card) => card[0] === rank);
  /** @param {string[]} group */
  const take = (group) => {
    left = without(left, group);
    return group;
  };
  const wilds = take(ofRank(rules.wild ?? ""));
  const jokers = [...ofRank("B"), ...ofRank("L")];
  const rocket = take(jokers.length === 2 * rules.decks ? jokers : []);
  const sets = [...RANKS].reverse().map(ofRank);
  const bombs = sets.filter((set) => set.length >= 4).sort((a, b) => b.length - a.length);
  take(bombs.flat());
  const chains = bestChains(countRanks(left), rules)
    .sort((a, b) => b.width - a.width || b.low - a.low)
    .map(({ low, length, width }) => {
      const ranks = [...RANKS.slice(low, low + length)].reverse();
      return take(ranks.flatMap((rank) => ofRank(rank).slice(0, width)));
    });
  const rest = [3, 2, 1].map((size) => left.filter((card) => ofRank(card[0]).length === size));
  return [wilds, rocket, ...bombs, ...chains, ...rest].filter((group) => group.length);
}

/**
 * The chains that leave the fewest turns to play.
 * @param {number[]} held how many cards of each rank, up to three
 * @param {Rules} rules
 */
function bestChains(held, { shapes }) {
  const kinds = Object.values(shapes).filter(({ shortest, kickers }) => shortest > 1 && !kickers);
  /** @type {Map<string, {turns: number, chains: Chain[]}>} */
  const known = new Map();

  /**
   * The cards of the lowest rank either stay together, or some of them start a chain.
   * @param {number[]} counts
   * @returns {{turns: number, chains: Chain[]}}
   */
  function search(counts) {
    const low = counts.findIndex(Boolean);
    const found = low < 0 ? { turns: 0, chains: [] } : known.get(counts.join());
    if (found) return found;
    const apart = search(counts.map((count, rank) => (rank === low ? 0 : count)));
    let best = { turns: apart.turns + TURNS[counts[low]], chains: apart.chains };
    for (const { width, shortest } of kinds) {
      const after = [...counts];
      for (let high = low; high <= ACE && after[high] >= width; high++) {
        after[high] -= width;
        const length = high - low + 1;
        if (length < shortest) continue;
        const rest = search([...after]);
        const turns = rest.turns + 1 - (width === 3 ? length * (1 - TURNS[3]) : 0);
        if (turns < best.turns) best = { turns, chains: [{ low, length, width }, ...rest.chains] };
      }
    }
    known.set(counts.join(), best);
    return best;
  }
  return search(held).chains;
}
