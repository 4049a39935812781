/** @file Asks for the review of a deal, and shows it as it comes. */

import { fill, find, make, redraw } from "../cardsite/js/dom.js";
import { post, RequestError } from "../cardsite/js/http.js";
import { gettext } from "../cardsite/js/i18n.js";
import { makeMark, percent, remarkOn } from "./marks.js";
import { makeGraph } from "./review-graph.js";

/** @typedef {import("../table/types.js").Deal & {hands: string[][]}} Frame */

/**
 * One of the player's turns, as the API's page describes it.
 * @typedef {object} Judged
 * @property {number} index
 * @property {number} played_chance
 * @property {string[] | null} better
 * @property {string | null} [better_as]
 * @property {number | null} better_chance
 * @property {boolean} [is_own]
 * @property {boolean} [is_hinted]
 * @property {string} [why]
 * @property {string | null} [reason]
 * @property {string | null} [grade]
 * @property {string[] | null} [missed_win]
 */

/**
 * @typedef {object} Progress
 * @property {number} turns
 * @property {number} turns_done
 * @property {boolean} complete
 * @property {Judged[]} marks
 * @property {Judged[]} judged
 * @property {number | null} accuracy
 * @property {boolean} is_outdated
 * @property {string | null} summary
 * @property {number | null} losing_turn
 * @property {number[]} costliest
 * @property {number | null} best_find
 * @property {{why: string} | null} bid
 */

const POLL_MS = 300;

/** It draws into templates/replays/review.html. */
export class Review {
  /** @type {Progress | null} */
  #progress = null;
  #frames;
  #last;
  #seat;
  #showTurn;

  /**
   * @param {Frame[]} frames
   * @param {number} seat
   * @param {(index: number) => void} showTurn steps the replay to just before that turn
   */
  constructor(frames, seat, showTurn) {
    this.#frames = frames;
    this.#last = frames[frames.length - 1];
    this.#seat = seat;
    this.#showTurn = showTurn;
    find("#review-retry").addEventListener("click", () => this.run());
  }

  async run() {
    const bar = /** @type {HTMLProgressElement} */ (find("#review-progress"));
    find("#review-retry").hidden = true;
    fill(find("#review-status"), gettext("The bot is going through your turns…"));
    bar.hidden = false;
    try {
      for (let pause = POLL_MS; ; pause = Math.min(1.1 * pause, 10 * POLL_MS)) {
        /** @type {Progress} */
        const progress = await post(find("#review-body").dataset.url ?? "", {}, { retry: true });
        this.#progress = progress;
        bar.value = progress.turns_done / Math.max(progress.turns, 1);
        this.#draw(progress);
        if (progress.complete) break;
        await new Promise((resolve) => setTimeout(resolve, pause));
      }
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      fill(find("#review-status"), error.message);
      find("#review-retry").hidden = false;
    }
    bar.hidden = true;
  }

  /**
   * What to say under the table before a turn, and the cards to point out in the hand.
   * @param {number} index of the history
   */
  adviceOn(index) {
    const { judged = [], marks = [] } = this.#progress ?? {};
    const turn = [...judged, ...marks].find((each) => each.index === index);
    if (!turn) return null;
    const chance = gettext("Your move had %(chance)s%% to win.", {
      chance: percent(turn.played_chance),
    });
    const better = turn.better ?? turn.missed_win;
    return { cards: better ?? this.#last.history[index], text: remarkOn(turn) || chance };
  }

  /** @param {number} index of the history */
  pointAt(index) {
    for (const button of find("#review-plot").querySelectorAll("button")) {
      button.setAttribute("aria-current", `${Number(button.dataset.index) === index}`);
    }
  }

  /** @param {Progress} progress */
  #draw(progress) {
    const { judged, marks, turns, complete, accuracy, summary, is_outdated } = progress;
    const hasWon = (this.#last.scores?.[this.#seat] ?? 0) > 0;
    find("#review-again").hidden = !is_outdated;
    find("#review-graph").hidden = !judged.length;
    redraw(find("#review-plot"), [judged, complete], () =>
      makeGraph(judged, turns, complete ? Number(hasWon) : null, this.#showTurn),
    );
    redraw(find("#review-marks"), [judged, marks], () =>
      judged.length ? this.#sections(progress) : [this.#section(gettext("Better plays"), marks)],
    );
    find("#accuracy").hidden = accuracy === null;
    fill(find("#accuracy"), gettext("Accuracy"), " ", make("strong", {}, `${accuracy}%`));
    find("#review-practise").hidden = !judged.some(({ grade }) => grade && grade !== "slip");
    if (complete) fill(find("#review-status"), summary);
  }

  /** @param {Progress} progress */
  #sections({ judged, costliest, losing_turn, best_find, bid }) {
    /** @param {(number | null)[]} indexes */
    const at = (indexes) => indexes.flatMap((index) => judged.filter((t) => t.index === index));
    const worst = at(costliest.filter((index) => index !== losing_turn));
    const rest = judged.filter((t) => t.grade && !worst.includes(t) && t.index !== losing_turn);
    const hinted = judged.filter((turn) => turn.is_hinted);
    const hindsight = judged.filter((turn) => turn.missed_win && !turn.grade);
    /** @param {string} title @param {Judged[]} turns */
    const folded = (title, turns) =>
      turns.length > 0 &&
      make("details", {}, make("summary", {}, `${title} (${turns.length})`), this.#list(turns));
    return [
      this.#section(gettext("The turn that lost it"), at([losing_turn])),
      this.#section(gettext("What cost most"), worst),
      folded(gettext("Other marks"), rest),
      this.#section(gettext("Your best move"), at([best_find])),
      bid && make("div", {}, make("h3", {}, gettext("Your bid")), make("p", {}, bid.why)),
      folded(gettext("Taken from Hint"), hinted),
      folded(gettext("With all cards open"), hindsight),
    ];
  }

  /** @param {string} title @param {Judged[]} turns */
  #section(title, turns) {
    return turns.length > 0 && make("div", {}, make("h3", {}, title), this.#list(turns));
  }

  /** @param {Judged[]} turns */
  #list(turns) {
    const marks = turns.map((turn) => {
      const before = this.#frames.find(
        ({ phase, history }) => phase === "playing" && history.length === turn.index,
      );
      return before && makeMark(turn, before, this.#last, () => this.#showTurn(turn.index));
    });
    return make("ul", { class: "mark-list" }, ...marks);
  }
}
