/** @file One turn of a review: the hand, the play to beat, the move made and the better one. */

import { make } from "../cardsite/js/dom.js";
import { gettext, pgettext } from "../cardsite/js/i18n.js";
import { makeOpenHand, makePlay } from "../table/felt/card-rows.js";
import { topTurn } from "../table/rules/deal.js";
import { PASS_NAMES } from "../table/words.js";

/** @typedef {import("./review.js").Judged} Judged */
/** @typedef {import("./review.js").Frame} Frame */

/** @type {Record<string, string>} */
const GRADE_NAMES = {
  blunder: pgettext("a move", "Blunder"),
  mistake: pgettext("a move", "Mistake"),
  slip: pgettext("a move", "Slip"),
};

/** @param {number | null} chance */
export function percent(chance) {
  return Math.round(100 * (chance ?? 0));
}

/**
 * What there is to say of a turn, if anything.
 * @param {Judged} turn
 */
export function remarkOn({ why, is_own, is_hinted, missed_win }) {
  if (why) return why;
  if (is_own === false) return gettext("You did not choose this move, so it is not judged.");
  if (is_hinted) return gettext("This move came from Hint, and earns nothing.");
  return missed_win
    ? gettext("Only open cards show the forced win here, so it is not held against you.")
    : "";
}

/**
 * @param {Judged} turn
 * @param {Frame} before the table as the turn began
 * @param {Frame} last
 * @param {() => void} show steps the replay to it
 */
export function makeMark(turn, before, last, show) {
  const { index, better, better_chance, missed_win, grade } = turn;
  const { wild } = last;
  const top = topTurn(before);
  /**
   * @param {string} label
   * @param {string[]} cards
   * @param {{ranks?: string, chance?: number | null}} [more]
   */
  const move = (label, cards, { ranks, chance } = {}) =>
    make(
      "p",
      { class: "stack tight" },
      make("small", {}, label, typeof chance === "number" && ` · ${percent(chance)}%`),
      cards.length ? makePlay(cards, ranks, wild) : make("strong", {}, PASS_NAMES.play),
    );
  // Beside a proof, or a pass that is faulted only for being one of many, chances would mislead.
  const hasChances = !missed_win && turn.reason !== "kept_passing";
  const number = Math.floor(index / last.counts.length) + 1;
  return make(
    "li",
    { class: "mark" },
    make(
      "p",
      { class: "row" },
      make("strong", {}, gettext("Your turn %(number)s", { number })),
      grade && make("span", { class: "tag", "data-grade": grade }, GRADE_NAMES[grade]),
      make(
        "button",
        { class: "button small", type: "button", onclick: show },
        pgettext("a turn of the replay", "Show"),
      ),
    ),
    remarkOn(turn) && make("p", {}, remarkOn(turn)),
    make(
      "p",
      { class: "stack tight mark-hand" },
      make("small", {}, gettext("Your hand")),
      makeOpenHand(before.hands[before.waiting_for[0]], wild),
    ),
    make(
      "div",
      { class: "mark-plays" },
      top && move(gettext("To beat"), top.cards, { ranks: top.play?.ranks }),
      move(gettext("Your move"), last.history[index], {
        ranks: last.readings?.[index]?.as,
        chance: hasChances ? turn.played_chance : null,
      }),
      better &&
        move(gettext("Better"), better, {
          ranks: turn.better_as ?? undefined,
          chance: hasChances ? better_chance : null,
        }),
      missed_win && !grade && move(gettext("Wins with open cards"), missed_win),
    ),
  );
}
