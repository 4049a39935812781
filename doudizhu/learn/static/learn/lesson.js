/** @file A lesson's page: plays its steps at the real table, one right move at a time. */

import { AVATARS, avatarOf } from "../cardsite/js/avatar.js";
import { fill, find, make, pageData } from "../cardsite/js/dom.js";
import { gettext } from "../cardsite/js/i18n.js";
import { remember } from "../cardsite/js/preferences.js";
import { keepSeat } from "../lobby/js/keep-seat.js";
import { turnsOf } from "../table/rules/deal.js";
import { countRanks, isBomb, RANKS } from "../table/rules/plays.js";
import { setDeal } from "../table/rules/set-deal.js";
import { Table } from "../table/table.js";

/** @typedef {import("../table/types.js").Deal} Deal */
/** @typedef {import("../table/types.js").Move} Move */
/** @typedef {import("../table/types.js").Choice} Choice */

/** As doudizhu/learn/lessons.py describes them. */
/** @typedef {{title: string, hands: string[], landlord: number, turns: (string | [string, string])[], moral: string}} PlayStep */
/** @typedef {{title: string, hand: string, right: number[], before: number, words: string, words_for_rob: string, moral: string}} BidStep */

const PAUSE_MS = 900;

/** @type {{steps: (PlayStep | BidStep)[], rules: {bidding: string, big_joker: string}, room: string}} */
const { steps, rules, room } = pageData("data");
const { user, avatar } = find("#coached").dataset;
const PLAYERS = [
  { name: gettext("You"), avatar: avatarOf({ avatar, user_id: Number(user) }) },
  { name: AVATARS.panda, avatar: "panda" },
  { name: AVATARS.fox, avatar: "fox" },
];

/** What the lesson waits for. @type {{moves: Move[], made: () => void} | null} */
let expected = null;

const table = new Table({
  async move(move) {
    if (expected?.moves.map(spell).includes(spell(move))) {
      expected.made();
      await new Promise((resolve) => setTimeout(resolve));
    } else {
      // After the table has put the refused cards back, raised.
      setTimeout(() => {
        table.select([]);
        table.turn.say(gettext("That is allowed, but not the best. Read the words above."));
      });
    }
  },
  hints: async () => [expected?.moves[0].cards ?? []],
});

/** @param {Move} move */
function spell({ type, cards = [], points }) {
  return `${type} ${points} ${countRanks(cards)}`;
}

/**
 * Gives each rank the next suit, so that no card is in two hands.
 * @param {string[]} hands
 */
function withSuits(hands) {
  const given = countRanks([]);
  /** @param {string} rank */
  const suit = (rank) => {
    const index = RANKS.indexOf(rank);
    return "LB".includes(rank) ? "J" : "SHCD"[(index + given[index]++) % 4];
  };
  return hands.map((hand) => [...hand].map((rank) => rank + suit(rank)));
}

/**
 * @param {string[]} hand
 * @param {string} ranks
 */
function pick(hand, ranks) {
  const left = [...hand];
  return [...ranks].flatMap((rank) => left.splice(left.map((card) => card[0]).indexOf(rank), 1));
}

/** @param {string} words */
function coach(words) {
  fill(find("#coach"), make("span", {}, words));
}

/**
 * @param {Deal} deal
 * @param {Choice} [next] the only button
 */
function show(deal, next) {
  const interlude = next && { text: "", choices: [next] };
  table.show({ deal, players: PLAYERS, seat: 0, hints: true, interlude });
}

/**
 * @param {Move[]} moves any of which is right
 * @param {string} words
 * @returns {Promise<void>}
 */
function learnersMove(moves, words) {
  coach(words);
  return new Promise((made) => {
    expected = { moves, made };
  });
}

/**
 * @param {PlayStep} step
 * @returns {Promise<Deal>} as it ends
 */
async function teachPlay({ hands: ranks, landlord, turns }) {
  const hands = withSuits(ranks);
  /** @param {string[][]} history */
  const after = (history) => {
    const deal = setDeal({ hands, landlord, seat: 0, history });
    const doubled_by = turnsOf(deal).flatMap(({ play }) => (play && isBomb(play) ? play.kind : []));
    return { ...deal, base_stake: 1, doubled_by, stake: 2 ** doubled_by.length };
  };
  let deal = after([]);
  for (const turn of turns) {
    const cards = pick(deal.hands[deal.waiting_for[0]], typeof turn === "string" ? turn : turn[0]);
    show(deal);
    if (typeof turn !== "string") {
      await learnersMove([{ type: cards.length ? "play" : "pass", cards }], turn[1]);
    } else if (deal.history.length) {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    deal = after([...deal.history, cards]);
  }
  return deal;
}

/**
 * Teaches the bidding that the learner's next deal uses.
 * @param {BidStep} step
 * @returns {Promise<Deal>} as it ends
 */
async function teachBid({ hand: ranks, right, before, words, words_for_rob }) {
  const [hand] = withSuits([ranks]);
  const isRob = rules.bidding === "rob";
  const offer = isRob ? (before ? "rob" : "call") : "bid";
  const earlier = isRob ? { seat: 2, type: "call" } : { seat: 2, type: "bid", points: before };
  const stake = isRob ? Math.min(before, 1) : before;
  const deal = {
    ...setDeal({ hands: [hand, hand, hand], landlord: 0, seat: 0 }),
    phase: "bidding",
    landlord: null,
    bids: before ? [earlier] : [],
    stake,
    base_stake: stake,
    actions: [offer, "pass"],
  };
  show(deal);
  const moves = right.map((points) =>
    points ? { type: offer, ...(!isRob && { points }) } : { type: "pass" },
  );
  await learnersMove(moves, (isRob && words_for_rob) || words);
  return { ...deal, turn: 1, actions: [], waiting_for: [] };
}

async function teach() {
  const exit = find("#skip");
  for (const [index, step] of steps.entries()) {
    find("#lesson").textContent = `${index + 1}/${steps.length} · ${step.title}`;
    const deal = await ("turns" in step ? teachPlay(step) : teachBid(step));
    coach(step.moral);
    const isLast = index === steps.length - 1;
    const label = isLast ? (exit.dataset.lastLabel ?? "") : gettext("Next");
    await new Promise((run) => show(deal, { key: "next", label, isMain: true, run: () => run(0) }));
  }
  exit.click();
}

document.body.dataset.bigJoker = rules.big_joker;
remember("tutorial", "offered");
if (room) keepSeat(room);
teach();
