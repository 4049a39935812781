/** @file A puzzle at the table: sends the player's moves, and shows the defence turn by turn. */

import { AVATARS, avatarOf } from "../../cardsite/js/avatar.js";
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
 * @property {string[][]} dealt
 * @property {string[][]} history
 * @property {number | null} wrong_at
 * @property {"solved" | "failed" | null} first_try
 * @property {number} puzzle_rating
 * @property {number} rating
 * @property {number | null} rating_change
 * @property {number} streak
 * @property {string[] | null} hint
 * @property {string[][] | null} solution
 */
/** @typedef {import("../../table/types.js").Choice} Choice */
/** @typedef {{text: string, tone?: "won", choices: Choice[]}} Interlude */

const DEFENCE_MS = 650;
const SOLUTION_MS = 1100;

const { url = "", run = "", resumes, user, avatar } = find("#puzzle").dataset;
const PLAYERS = [
  { name: gettext("You"), avatar: avatarOf({ avatar, user_id: Number(user) }) },
  { name: AVATARS.panda, avatar: "panda" },
  { name: AVATARS.fox, avatar: "fox" },
];

/** @type {State} */
let state;
/** Whether a request is out, or turns are being shown. */
let isBusy = false;

const table = new Table({
  move: ({ type, cards }) =>
    act({ type, cards }, (before) => showTurns(state.history, before.length + 1, DEFENCE_MS)),
  async hints() {
    await act({ type: "hint" }, explainHint);
    // Asking is a turn of its own, and the table does not select a hint for an earlier turn.
    table.select(state.hint ?? []);
    if (state.hint?.length === 0) table.turn.say(gettext("The winning move is to pass."));
    return [];
  },
});

/**
 * @param {string[][]} history
 * @param {{interlude?: Interlude, advice?: string, quietly?: boolean}} [manner]
 */
function showTable(history, { quietly, ...words } = {}) {
  const shown = setDeal({ hands: state.dealt, landlord: 0, seat: 0, history });
  // After a take-back the same cards lie there at a new turn. A finished deal's board would
  // make room for a result, and a puzzle has none.
  const deal = { ...shown, phase: "playing", turn: 100 * state.turn + history.length };
  const tags = [
    gettext("Puzzle %(number)s", { number: state.puzzle }),
    gettext("Difficulty %(rating)s", { rating: state.puzzle_rating }),
  ];
  const players = PLAYERS.slice(0, state.dealt.length);
  const scene = { deal, players, seat: 0, hands: deal.hands, hints: true, tags, ...words };
  table.show(scene, { quietly });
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
  const advice = history.length ? undefined : gettext("You lead. Go out first: there is a way.");
  showTable(history, { interlude, advice, quietly: true });
  find("#take-back").hidden = status !== "playing" || !history.length;
  find("#solution").hidden = status !== "playing";
  find("#skip").hidden = status === "won" || !first_try || Boolean(state.day);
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
  const number = (state.wrong_at ?? 0) / state.dealt.length + 1;
  const cause =
    number === 1
      ? gettext("You lost. It was your first lead that let them in.")
      : gettext("You lost. It was your move %(number)s that let them in.", { number });
  const rated = gettext("Only your first try counts for your rating.");
  return {
    text: state.rating_change === null ? cause : `${cause} ${rated}`,
    choices: [
      { key: "solution", label: gettext("Solution"), run: showSolution },
      { key: "take-back", label: gettext("Take it back"), isMain: true, run: takeBack },
    ],
  };
}

/** @returns {Choice} */
function again() {
  return { key: "again", label: gettext("Try again"), run: () => act({ type: "restart" }) };
}

/** @returns {Choice} */
function nextPuzzle() {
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
  showTable(line, { interlude: { text: gettext("That is the way out."), choices }, quietly: true });
  for (const id of ["#take-back", "#solution", "#skip"]) find(id).hidden = true;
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
    state = await get(url).catch(() => ({ ...before, hint: null, solution: null }));
  } finally {
    isBusy = false;
    show();
  }
}

/** @param {Promise<State>} [request] */
async function open(request = post(url, {}, { retry: true })) {
  try {
    state = await request;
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
