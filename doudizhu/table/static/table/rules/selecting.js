/** @file Helps a tap or a swipe to become a play. It knows the rules, and nothing of tactics. */

import { ACE, beats, cardsPerRank, isBomb, RANKS, readings, TWO, without } from "./plays.js";

/** @typedef {import("./plays.js").Play} Play */
/** @typedef {import("./plays.js").Rules} Rules */
/** @typedef {import("./plays.js").Shape} Shape */

/**
 * Cards that beat a play: its body from the rank `low` up, and the whole with some kickers.
 * @typedef {{low: number, body: string[], cards: string[]}} Answer
 */

/**
 * @param {string[]} hand
 * @param {Play} toBeat
 * @param {Rules} rules
 */
export function canBeat(hand, toBeat, rules) {
  return !answers(hand, toBeat, rules).next().done;
}

/**
 * What a first tap selects: the body of the lowest answer that starts at that card, or holds it.
 * The kickers are the player's to choose.
 * @param {string} card
 * @param {string[]} hand
 * @param {Play | null} toBeat
 * @param {Rules} rules
 */
export function afterTap(card, hand, toBeat, rules) {
  if (!toBeat || card[0] === rules.wild) return [card];
  const rank = RANKS.indexOf(card[0]);
  const tappedFirst = [card, ...without(hand, [card])];
  const holding = [...answers(tappedFirst, toBeat, rules)].filter(({ body }) =>
    body.includes(card),
  );
  // A low card may be meant as a kicker, so it does not pull wild cards into a bomb.
  const meant = holding.filter(
    ({ body, cards }) => cards.length === toBeat.ranks.length || !hasWild(body, rules),
  );
  return (meant.find(({ low }) => low === rank) ?? meant.at(-1))?.body ?? [card];
}

/**
 * What a first swipe selects: the swept cards if they can be played; otherwise the lowest answer
 * among them or, for a lead, their longest chain.
 * @param {string[]} swept
 * @param {Play | null} toBeat
 * @param {Rules} rules
 */
export function afterSwipe(swept, toBeat, rules) {
  if (isPlayable(swept, toBeat, rules)) return swept;
  if (!toBeat) return longestChain(swept, rules) ?? swept;
  const [answer] = answers(swept, toBeat, rules);
  return answer?.cards ?? swept;
}

/**
 * How many kickers a selection lacks, if it is the body of an answer; otherwise 0.
 * @param {string[]} cards
 * @param {string[]} hand
 * @param {Play} toBeat
 * @param {Rules} rules
 */
export function kickersLacking(cards, hand, toBeat, rules) {
  const lacking = toBeat.ranks.length - cards.length;
  if (lacking <= 0) return 0;
  const chosenFirst = [...cards, ...without(hand, cards)];
  const isBody = [...answers(chosenFirst, toBeat, rules)].some(
    ({ body }) => body.length === cards.length && !without(body, cards).length,
  );
  return isBody ? lacking : 0;
}

/**
 * One answer for each body that beats the play: those of its shape from low to high, then bombs.
 * @param {string[]} hand
 * @param {Play} toBeat
 * @param {Rules} rules
 * @returns {Generator<Answer>}
 */
function* answers(hand, toBeat, rules) {
  if (!isBomb(toBeat)) {
    const shape = rules.shapes[toBeat.kind];
    const length = toBeat.ranks.length / cardsPerRank(shape);
    for (let low = toBeat.low + 1; low + length <= RANKS.length; low++) {
      const high = low + length - 1;
      const body = take(hand, RANKS.slice(low, high + 1), shape.width, rules);
      if (!body || (length > 1 && high > ACE)) continue;
      const others = without(RANKS.split(""), [...RANKS.slice(low, high + 1)]);
      const count = length * shape.kickers;
      for (const kickers of kickersOf(without(hand, body), others, count, shape, rules)) {
        if (!isPlayable([...body, ...kickers], toBeat, rules)) continue;
        yield { low, body, cards: [...body, ...kickers] };
        break;
      }
    }
  }
  for (let low = 0; low <= TWO; low++) {
    for (let width = 4 * rules.decks; width >= 4; width--) {
      const body = take(hand, RANKS[low], width, rules);
      if (!body || !isPlayable(body, toBeat, rules)) continue;
      yield { low, body, cards: body };
      break;
    }
  }
  const rocket = take(hand, "LB", rules.decks, rules);
  if (rocket && isPlayable(rocket, toBeat, rules)) {
    yield { low: TWO + 1, body: rocket, cards: rocket };
  }
}

/**
 * Each way to add `count` kickers of these ranks, lowest first.
 * @param {string[]} cards
 * @param {string[]} ranks
 * @param {number} count
 * @param {Shape} shape
 * @param {Rules} rules
 * @returns {Generator<string[]>}
 */
function* kickersOf(cards, ranks, count, shape, rules) {
  if (!count) return yield [];
  for (const [index, rank] of ranks.entries()) {
    const kicker = take(cards, rank, shape.kicker_width, rules);
    if (!kicker) continue;
    const left = without(cards, kicker);
    for (const rest of kickersOf(left, ranks.slice(index), count - 1, shape, rules)) {
      yield [...kicker, ...rest];
    }
  }
}

/**
 * The chain of the most ranks, and then of the most cards.
 * @param {string[]} cards
 * @param {Rules} rules
 */
function longestChain(cards, rules) {
  const chains = Object.values(rules.shapes)
    .filter(({ shortest, kickers }) => shortest > 1 && !kickers)
    .sort((a, b) => b.width - a.width);
  for (let length = ACE + 1; length > 1; length--) {
    for (const { width, shortest } of chains) {
      for (let low = 0; length >= shortest && low + length <= ACE + 1; low++) {
        const chain = take(cards, RANKS.slice(low, low + length), width, rules);
        if (chain && isPlayable(chain, null, rules)) return chain;
      }
    }
  }
  return null;
}

/**
 * `width` cards of each rank, with wild cards for what is missing; null if there are too few.
 * @param {string[]} cards
 * @param {string} ranks
 * @param {number} width
 * @param {Rules} rules
 */
function take(cards, ranks, width, { wild }) {
  const wilds = cards.filter((card) => card[0] === wild);
  const taken = [...ranks].flatMap((rank) => {
    const plain = cards.filter((card) => card[0] === rank && rank !== wild).slice(0, width);
    return "LB".includes(rank) ? plain : [...plain, ...wilds.splice(0, width - plain.length)];
  });
  return taken.length === ranks.length * width ? taken : null;
}

/**
 * @param {string[]} cards
 * @param {Rules} rules
 */
function hasWild(cards, { wild }) {
  return cards.some((card) => card[0] === wild);
}

/**
 * @param {string[]} cards
 * @param {Play | null} toBeat
 * @param {Rules} rules
 */
function isPlayable(cards, toBeat, rules) {
  return readings(cards, rules).some((play) => beats(play, toBeat));
}
