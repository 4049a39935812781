/** @file A puzzle at the table: sends the player's moves, and shows the defence turn by turn. */

import { AVATARS, avatarOf } from "../../cardsite/js/avatar.js";
import { rankName } from "../../cardsite/js/card.js";
import { fill, find, make } from "../../cardsite/js/dom.js";
import { onPress, toast } from "../../cardsite/js/feedback.js";
import { get, post, RequestError } from "../../cardsite/js/http.js";
import { gettext, ngettext, signed } from "../../cardsite/js/i18n.js";
import { playSound } from "../../cardsite/js/sound.js";
import { setDeal } from "../../table/rules/set-deal.js";
import { Table } from "../../table/table.js";

/**
 * @typedef {object} State as the API's page describes it
 * @property {number} puzzle
 * @property {string | null} day
 * @property {number} turn
 * @property {"playing" | "won" | "lost"} status
 * @property {number} landlord
 * @property {string[][]} dealt
 * @property {string[][]} history
 * @property {number | null} wrong_at
 * @property {"solved" | "failed" | null} first_try
 * @property {number} puzzle_rating
 * @property {number} rating
 * @property {number | null} rating_change
 * @property {number} streak
 * @property {string | null} idea
 * @property {string | null} why
 * @property {string[] | null} hint
 * @property {string[][] | null} solution
 */
/** @typedef {import("../../table/types.js").Choice} Choice */
/** @typedef {{text: string, tone?: "won", choices: Choice[]}} Interlude */

const DEFENCE_MS = 650;
const SOLUTION_MS = 1100;

/** How many puzzles end a lesson. */
const LESSON_PUZZLES = 3;

const { url = "", run = "", resumes, themeWanted, learn, user, avatar } = find("#puzzle").dataset;
const PLAYERS = [
  { name: gettext("You"), avatar: avatarOf({ avatar, user_id: Number(user) }) },
  { name: AVATARS.panda, avatar: "panda" },
  { name: AVATARS.fox, avatar: "fox" },
];

/** @type {State} */
let state;
/** Whether a request is out, or turns are being shown. */
let isBusy = false;

/** The position whose idea has been given, so that the next hint is its move. */
let ideaGivenAt = "";
let opened = 0;

const table = new Table({
  move: ({ type, cards }) =>
    act({ type, cards }, (before) => showTurns(state.history, before.length + 1, DEFENCE_MS)),
  async hints() {
    const position = () => `${state.puzzle} ${state.history.join("/")}`;
    await act({ type: ideaGivenAt === position() ? "hint" : "idea" }, explainHint);
    // Asking is a turn of its own, and the table does not select a hint for an earlier turn.
    table.select(state.hint ?? []);
    if (state.hint?.length === 0) table.turn.say(gettext("The winning move is to pass."));
    if (state.idea) {
      ideaGivenAt = position();
      table.turn.say(state.idea);
    }
    return [];
  },
});

/**
 * @param {string[][]} history
 * @param {{interlude?: Interlude, advice?: string, quietly?: boolean}} [manner]
 */
function showTable(history, { quietly, ...words } = {}) {
  const { dealt: hands, landlord, wrong_at } = state;
  // A deal's turns count from the landlord's, so the others have passed to a farmer who leads.
  const passes = hands.slice(landlord || hands.length).map(() => []);
  const shown = setDeal({ hands, landlord, seat: 0, history: [...passes, ...history] });
  // After a take-back the same cards lie there at a new turn. A finished deal's board would
  // make room for a result, and a puzzle has none.
  const deal = { ...shown, phase: "playing", turn: 100 * state.turn + history.length };
  const tags = [
    gettext("Puzzle %(number)s", { number: state.puzzle }),
    gettext("Difficulty %(rating)s", { rating: state.puzzle_rating }),
  ];
  const players = PLAYERS.slice(0, hands.length);
  const marked = wrong_at === null ? undefined : passes.length + wrong_at;
  const scene = { deal, players, seat: 0, hands: deal.hands, hints: true, tags, marked, ...words };
  table.show(scene, { quietly });
}

/** @param {{takeBack?: boolean, solution?: boolean, skip?: boolean}} offered */
function offerTools({ takeBack, solution, skip }) {
  find("#take-back").toggleAttribute("disabled", !takeBack);
  find("#solution").toggleAttribute("disabled", !solution);
  find("#skip").toggleAttribute("disabled", !skip);
}

/**
 * Shows `history` growing from `from` turns, one at a time.
 * @param {string[][]} history
 * @param {number} from
 * @param {number} pause in milliseconds
 * @param {Interlude} [interlude]
 */
async function showTurns(history, from, pause, interlude) {
  for (let length = from; length <= history.length; length++) {
    if (length > from) await new Promise((resolve) => setTimeout(resolve, pause));
    showTable(history.slice(0, length), { interlude });
  }
}

/** Shows the puzzle as the server has it. */
function show() {
  const { status, history, first_try, rating, rating_change: change } = state;
  const interlude = status === "won" ? afterWin() : status === "lost" ? afterLoss() : undefined;
  const task = state.landlord
    ? gettext("You lead, as a farmer. Either of you must go out first.")
    : gettext("You lead. Go out first: there is a way.");
  showTable(history, { interlude, advice: history.length ? undefined : task, quietly: true });
  offerTools({
    takeBack: status === "playing" && history.length > 0,
    solution: status === "playing",
    skip: status !== "won" && Boolean(first_try) && !state.day,
  });
  const isRedeemed = status === "won" && first_try === "failed";
  fill(
    find("#standing"),
    gettext("Rating %(rating)s", { rating }),
    change !== null && !isRedeemed && make("span", { "data-change": true }, signed(change)),
  );
}

/** @returns {Interlude} */
function afterWin() {
  const praise =
    state.first_try === "solved" ? gettext("Solved at the first try!") : gettext("Solved!");
  const streak = ngettext("%(count)s day in a row.", "%(count)s days in a row.", state.streak);
  return {
    text: state.day ? `${praise} ${streak}` : praise,
    tone: "won",
    choices: [again(), nextPuzzle()],
  };
}

/** @returns {Interlude} */
function afterLoss() {
  return {
    text: describeLoss(),
    choices: [
      { key: "solution", label: gettext("Solution"), run: showSolution },
      { key: "take-back", label: gettext("Take it back"), isMain: true, run: takeBack },
    ],
  };
}

/** Names the cards that lost, and the other side's answer to them. */
function describeLoss() {
  const { history, dealt, landlord, wrong_at } = state;
  const index = wrong_at ?? 0;
  /** @param {number} turn */
  const isRivals = (turn) => (turn % dealt.length === landlord) !== (landlord === 0);
  const answer = history.findIndex((cards, turn) => turn > index && cards.length && isRivals(turn));
  /** @param {string[]} cards */
  const named = (cards) => cards.map((card) => rankName(card[0])).join("\u00a0");
  const words = {
    cards: named(history[index]),
    name: PLAYERS[answer % dealt.length].name,
    answer: named(history[answer]),
  };
  return history[index].length
    ? gettext("Playing %(cards)s lost: %(name)s gets in with %(answer)s, and wins.", words)
    : gettext("Passing lost: %(name)s goes on with %(answer)s, and wins.", words);
}

/** @returns {Choice} */
function again() {
  return { key: "again", label: gettext("Try again"), run: () => act({ type: "restart" }) };
}

/** @returns {Choice} */
function nextPuzzle() {
  if (learn && opened >= LESSON_PUZZLES) {
    const run = () => location.assign(learn);
    return { key: "next", label: gettext("Back to the lessons"), isMain: true, run };
  }
  const label = state.day ? gettext("More puzzles") : gettext("Next puzzle");
  return { key: "next", label, isMain: true, run: state.day ? () => location.assign(run) : open };
}

/** @param {string[][]} before the history when the hint was asked for */
function explainHint(before) {
  if (before.length > state.history.length) {
    toast(gettext("That could no longer be won. This is where it went wrong."));
  }
}

function takeBack() {
  return act({ type: "take_back" });
}

async function showSolution() {
  let line = state.history;
  await act({ type: "solution" }, () => {
    line = [...state.history, ...(state.solution ?? [])];
    const watching = { text: gettext("The solution, against the best defence."), choices: [] };
    return showTurns(line, state.history.length, SOLUTION_MS, watching);
  });
  if (!state.solution) return;
  const retry = { key: "retry", label: gettext("Play it myself"), run: show };
  const choices = [retry, nextPuzzle()];
  showTable(line, { interlude: { text: state.why ?? "", choices }, quietly: true });
  offerTools({});
}

/**
 * @param {{type: string, cards?: string[]}} action
 * @param {(before: string[][]) => unknown} [present] shows the answer, before the table settles
 */
async function act(action, present) {
  if (isBusy) return;
  isBusy = true;
  const before = state;
  try {
    state = await post(`${url}/actions`, { ...action, turn: state.turn });
    await present?.(before.history);
    if (state.status !== "playing") playSound(state.status === "won" ? "win" : "lose");
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    toast(error.message);
    // Another tab may have moved, or the answer to an earlier try may have been lost.
    state = await get(url, { retry: true }).catch(() => before);
  } finally {
    isBusy = false;
    show();
  }
}

/** @param {Promise<State>} [request] */
async function open(
  request = post(`${url}${themeWanted && `?theme=${themeWanted}`}`, {}, { retry: true }),
) {
  try {
    state = await request;
    opened++;
    show();
    playSound("deal");
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    toast(error.message);
  }
}

onPress(find("#take-back"), takeBack);
onPress(find("#solution"), showSolution);
onPress(find("#skip"), async () => isBusy || open());
open(resumes ? get(url, { retry: true }) : undefined);
