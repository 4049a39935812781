/** @file Asks for the review of a deal, and shows it as it comes. */

import { fill, find, make, redraw } from "../cardsite/js/dom.js";
import { post, RequestError } from "../cardsite/js/http.js";
import { gettext, pgettext } from "../cardsite/js/i18n.js";
import { makePlay } from "../table/felt/card-rows.js";
import { PASS_NAMES } from "../table/words.js";
import { makeGraph } from "./review-graph.js";
import { bidVerdict, compare, explain, GRADE_NAMES, percent, summary } from "./review-words.js";

/** @typedef {import("../table/types.js").Deal} Deal */

/**
 * One of the player's turns, as the API's page describes it.
 * @typedef {object} Judged
 * @property {number} index
 * @property {number} played_chance
 * @property {string[] | null} better
 * @property {number | null} better_chance
 * @property {boolean} [is_own]
 * @property {boolean} [has_choice]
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
 * @property {number[]} costliest
 * @property {number | null} best_find
 * @property {{verdict: string, chance: number} | null} bid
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
   * @param {Deal[]} frames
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
        const progress = await post(find("#review").dataset.url ?? "", {}, { retry: true });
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
    const played = this.#last.history[index];
    const cards = turn.better ?? turn.missed_win ?? played;
    return { cards, text: `${compare(turn, played)} ${this.#explain(turn)}` };
  }

  /** @param {number} index of the history */
  pointAt(index) {
    for (const button of find("#review-plot").querySelectorAll("button")) {
      button.setAttribute("aria-current", `${Number(button.dataset.index) === index}`);
    }
  }

  /** @param {Progress} progress */
  #draw(progress) {
    const { judged, turns, turns_done, complete, accuracy } = progress;
    const isOutdated = judged.length < turns_done;
    const hasWon = (this.#last.scores?.[this.#seat] ?? 0) > 0;
    find("#review-again").hidden = !isOutdated;
    find("#review-graph").hidden = isOutdated || !judged.length;
    redraw(find("#review-plot"), judged, () =>
      makeGraph(judged, turns, complete ? Number(hasWon) : null, this.#showTurn),
    );
    redraw(find("#review-marks"), [judged, progress.marks], () =>
      isOutdated
        ? [this.#section(gettext("Better plays"), progress.marks)]
        : this.#sections(progress),
    );
    find("#accuracy").hidden = accuracy === null;
    fill(find("#accuracy"), gettext("Accuracy"), " ", make("strong", {}, `${accuracy}%`));
    if (complete) {
      fill(find("#review-status"), !isOutdated && summary(progress, this.#last.history, hasWon));
    }
  }

  /** @param {Progress} progress */
  #sections({ judged, costliest, best_find, bid }) {
    const worst = costliest.flatMap((index) => judged.filter((turn) => turn.index === index));
    const rest = judged.filter((turn) => !worst.includes(turn) && turn.grade);
    const hindsight = judged.filter((t) => t.missed_win && !t.grade && !worst.includes(t));
    const found = judged.filter((turn) => turn.index === best_find);
    /** @param {string} title @param {Judged[]} turns */
    const folded = (title, turns) =>
      turns.length > 0 &&
      make("details", {}, make("summary", {}, `${title} (${turns.length})`), this.#list(turns));
    return [
      this.#section(gettext("What cost most"), worst),
      folded(gettext("Other marks"), rest),
      this.#section(gettext("Your best move"), found),
      bid && make("div", {}, make("h3", {}, gettext("Your bid")), make("p", {}, bidVerdict(bid))),
      folded(gettext("With all cards open"), hindsight),
    ];
  }

  /** @param {string} title @param {Judged[]} turns */
  #section(title, turns) {
    return turns.length > 0 && make("div", {}, make("h3", {}, title), this.#list(turns));
  }

  /** @param {Judged[]} turns */
  #list(turns) {
    return make("ul", { class: "marks" }, ...turns.map((turn) => this.#makeMark(turn)));
  }

  /** @param {Judged} turn */
  #makeMark(turn) {
    const { index, better, missed_win, grade } = turn;
    /** @param {string} label @param {string[]} cards */
    const option = (label, cards) =>
      make(
        "p",
        { class: "stack tight" },
        make("small", {}, label),
        cards.length ? makePlay(cards) : make("strong", {}, PASS_NAMES.play),
      );
    const played = { chance: percent(turn.played_chance) };
    const instead = { chance: percent(turn.better_chance) };
    return make(
      "li",
      { class: "mark" },
      make(
        "p",
        { class: "row" },
        make("strong", {}, gettext("Your turn %(number)s", { number: Math.floor(index / 3) + 1 })),
        grade && make("span", { class: "tag", "data-grade": grade }, GRADE_NAMES[grade]),
        make(
          "button",
          { class: "button small", type: "button", onclick: () => this.#showTurn(index) },
          pgettext("a turn of the replay", "Show"),
        ),
      ),
      make("p", {}, this.#explain(turn)),
      make(
        "div",
        { class: "mark-plays" },
        option(gettext("Played (%(chance)s%% to win)", played), this.#last.history[index]),
        better && option(gettext("Better (%(chance)s%% to win)", instead), better),
        missed_win &&
          `${missed_win}` !== `${better}` &&
          option(gettext("Wins with open cards"), missed_win),
      ),
    );
  }

  /** @param {Judged} turn */
  #explain(turn) {
    const before = this.#frames.find(
      ({ phase, history }) => phase === "playing" && history.length === turn.index,
    );
    const isFind = turn.index === this.#progress?.best_find;
    return before ? explain(turn, before, this.#seat, isFind) : "";
  }
}
