/** @file The tutorial's page: plays the lessons at the real table, one right move at a time. */

import { AVATARS, avatarOf } from "../cardsite/js/avatar.js";
import { fill, find, make } from "../cardsite/js/dom.js";
import { gettext } from "../cardsite/js/i18n.js";
import { remember } from "../cardsite/js/preferences.js";
import { turnsOf } from "../table/rules/deal.js";
import { countRanks, isBomb, RANKS } from "../table/rules/plays.js";
import { setDeal } from "../table/rules/set-deal.js";
import { Table } from "../table/table.js";
import { BIDDING, LESSONS } from "./lessons.js";

/** @typedef {import("../table/types.js").Deal} Deal */
/** @typedef {import("../table/types.js").Move} Move */
/** @typedef {import("../table/types.js").Choice} Choice */

const PAUSE_MS = 900;

const { user, avatar } = find("#tutorial").dataset;
const PLAYERS = [
  { name: gettext("You"), avatar: avatarOf({ avatar, user_id: Number(user) }) },
  { name: AVATARS.panda, avatar: "panda" },
  { name: AVATARS.fox, avatar: "fox" },
];

/** What the lesson waits for. @type {{move: Move, made: () => void} | null} */
let expected = null;

const table = new Table({
  async move(move) {
    if (expected && spell(move) === spell(expected.move)) {
      expected.made();
      await new Promise((resolve) => setTimeout(resolve));
    } else {
      // After the table has put the refused cards back, raised.
      setTimeout(() => {
        table.select([]);
        table.turn.say(gettext("That is allowed, but try the move above."));
      });
    }
  },
  hints: async () => [expected?.move.cards ?? []],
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
 * @param {Move} move
 * @param {string} words
 * @returns {Promise<void>}
 */
function learnersMove(move, words) {
  coach(words);
  return new Promise((made) => {
    expected = { move, made };
  });
}

/** @param {import("./lessons.js").Lesson} lesson */
async function teachPlay({ hands: ranks, landlord, turns, moral }) {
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
      await learnersMove({ type: cards.length ? "play" : "pass", cards }, turn[1]);
    } else if (deal.history.length) {
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    deal = after([...deal.history, cards]);
  }
  coach(moral);
  await new Promise((resolve) => {
    show(deal, {
      key: "next",
      label: gettext("Next lesson"),
      isMain: true,
      run: () => resolve(null),
    });
  });
}

async function teachBidding() {
  const [hand, kitty] = withSuits([BIDDING.hand, BIDDING.kitty]);
  const dealt = setDeal({ hands: [hand, hand, hand], landlord: 0, seat: 0 });
  show({ ...dealt, phase: "bidding", landlord: null, actions: ["bid", "pass"] });
  await learnersMove({ type: "bid", points: 3 }, BIDDING.advice);
  coach(BIDDING.moral);
  const all = [...hand, ...kitty].sort((a, b) => RANKS.indexOf(b[0]) - RANKS.indexOf(a[0]));
  const exit = find("#skip");
  show(
    { ...dealt, turn: 1, stake: 3, hand: all, kitty, counts: [20, 17, 17] },
    { key: "done", label: exit.dataset.lastLabel ?? "", isMain: true, run: () => exit.click() },
  );
}

/**
 * @param {number} number
 * @param {string} title
 */
function name(number, title) {
  find("#lesson").textContent = `${number}/${LESSONS.length + 1} · ${title}`;
}

async function teach() {
  for (const [index, lesson] of LESSONS.entries()) {
    name(index + 1, lesson.title);
    await teachPlay(lesson);
  }
  name(LESSONS.length + 1, BIDDING.title);
  await teachBidding();
}

remember("tutorial", "offered");
teach();
