/** @file Puts the review into a player's words: each turn's reason, the bid and the whole deal. */

import { gettext, ngettext, pgettext } from "../cardsite/js/i18n.js";
import { topTurn } from "../table/rules/deal.js";

/** @typedef {import("./review.js").Judged} Judged */

/** The accuracy, and the number of choices, from which a deal with no marks is praised. */
const PRAISE = { accuracy: 90, choices: 3 };

/** @type {Record<string, string>} */
export const GRADE_NAMES = {
  blunder: pgettext("a move", "Blunder"),
  mistake: pgettext("a move", "Mistake"),
  slip: pgettext("a move", "Slip"),
};

/** By the codes of cards_core/doudizhu/review/reasons.py. @type {Record<string, string>} */
const REASONS = {
  could_go_out: gettext("You could have gone out at once."),
  sure_win: gettext("You had a sure win: count the cards, and nobody could have stopped you."),
  over_partner: gettext("That was your partner’s play, and you win together."),
  feed_partner: gettext("Your partner was nearly out. Lead what they can follow."),
  needed_bomb: gettext("This was the moment for your bomb."),
  early_bomb: gettext("That spent your bomb before you needed it."),
  shield_partner: gettext("The landlord was next, and could beat your partner’s play cheaply."),
  free_discard: gettext("You passed up a chance to shed cards that you did not need."),
  gave_way: gettext("You could have beaten it, and passing let the other side go on."),
  breaks_rocket: gettext("This breaks your rocket."),
  breaks_bomb: gettext("This breaks your bomb."),
  breaks_plane: gettext("This breaks your plane."),
  breaks_pair_straight: gettext("This breaks your run of pairs."),
  breaks_straight: gettext("This breaks your straight."),
  breaks_triple: gettext("This breaks your triple."),
  breaks_pair: gettext("This breaks a pair."),
  spent_high_cards: gettext("Your 2s and jokers win the lead back. This spent one too soon."),
  wrong_kicker: gettext("The right play, but with the wrong kicker."),
  too_high: gettext("A lower play would have done, and kept this one for later."),
  too_low: gettext("That was easy to beat. A higher play makes the other side pay."),
  keeps_lead: gettext("That could be topped. The better play was the highest left of its kind."),
  more_cards: gettext("You could have shed more cards at once."),
  way_back: gettext("Lead a kind in which you hold the highest, and the lead comes back to you."),
  harder_hand: gettext("That left a hand that is harder to get rid of."),
  better_to_wait: gettext("These cards were worth more in your hand than on this trick."),
  wins_more_often: gettext("No one fact decides it: the other move simply won more often."),
};

/** @param {number | null} chance */
export function percent(chance) {
  return Math.round(100 * (chance ?? 0));
}

/**
 * The chances before a turn, and what the cards raised in the hand are.
 * @param {Judged} turn
 * @param {string[]} played
 */
export function compare({ better, missed_win, played_chance, better_chance }, played) {
  const chances = { chance: percent(played_chance), better: percent(better_chance) };
  if (better) {
    return better.length
      ? gettext("The raised cards had %(better)s%% to win, and your move %(chance)s%%.", chances)
      : gettext("Passing had %(better)s%% to win, and your move %(chance)s%%.", chances);
  }
  if (missed_win) {
    return missed_win.length
      ? gettext("Your move had %(chance)s%% to win, and the raised cards were sure to.", chances)
      : gettext("Your move had %(chance)s%% to win, and passing was sure to.", chances);
  }
  return played.length
    ? gettext("You played the raised cards here, with %(chance)s%% to win.", chances)
    : gettext("You passed here, with %(chance)s%% to win.", chances);
}

/**
 * @param {Judged} turn
 * @param {import("../table/types.js").Deal} before the table as the turn began
 * @param {number} seat
 * @param {boolean} isFind whether it was the player's best move
 */
export function explain(turn, before, seat, isFind) {
  const { reason, better, missed_win } = turn;
  if (turn.is_own === false) return gettext("You did not choose this move, so it is not judged.");
  if (isFind) return gettext("Clearly stronger than the other moves that could tempt you.");
  const hindsight = gettext(
    "With all cards open there was a forced win here. You could not see that, so it is not held against you.",
  );
  const proof = gettext("The solver proves it: the better move wins by force, and yours does not.");
  return [
    reason && (REASONS[reason] ?? rivalsCards(reason, before, seat)),
    missed_win && (better && `${better}` === `${missed_win}` ? proof : hindsight),
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {string} reason one that is about how few cards a rival had
 * @param {import("../table/types.js").Deal} before
 * @param {number} seat
 */
function rivalsCards(reason, before, seat) {
  const owner = topTurn(before)?.seat ?? 0;
  const left = { rival_one_card: 1, rival_two_cards: 2 }[reason] ?? before.counts[owner];
  const fact =
    seat === before.landlord
      ? ngettext("A farmer had %(count)s card left.", "A farmer had %(count)s cards left.", left)
      : ngettext(
          "The landlord had %(count)s card left.",
          "The landlord had %(count)s cards left.",
          left,
        );
  const moral =
    reason === "rival_nearly_out"
      ? gettext("You had to stop them.")
      : gettext("This made it easy to go out.");
  return `${fact} ${moral}`;
}

/** @param {{verdict: string, chance: number}} bid */
export function bidVerdict({ verdict, chance }) {
  /** @type {Record<string, string>} */
  const verdicts = {
    sound_bid: gettext("A sound bid."),
    sound_pass: gettext("A sound pass."),
    too_bold: gettext("Too bold."),
    too_timid: gettext("Too timid: it was worth a bid."),
  };
  const odds = gettext(
    "On average, such a hand wins %(chance)s%% of deals as landlord. The graph is of this deal alone, after the bidding.",
    {
      chance: percent(chance),
    },
  );
  return `${verdicts[verdict]} ${odds}`;
}

/**
 * @param {import("./review.js").Progress} progress
 * @param {string[][]} history
 * @param {boolean} hasWon
 */
export function summary({ judged, accuracy, costliest }, history, hasWon) {
  const choices = judged.filter((turn) => turn.has_choice);
  const passes = choices.filter((turn) => !history[turn.index].length);
  const costlyPasses = passes.filter((turn) => turn.better).length;
  const marks = judged.filter((turn) => turn.grade).length;
  const auto = judged.filter((turn) => !turn.is_own).length;
  const isPassive = passes.length >= PRAISE.choices && passes.length === choices.length;
  const hasBigLoss = judged.some(({ grade }) => grade && grade !== "slip");
  const isClean = !costliest.length && (accuracy ?? 0) >= PRAISE.accuracy;
  const isPraised = isClean && !isPassive && choices.length >= PRAISE.choices;
  return [
    !choices.length && gettext("You had no choice to make in this deal."),
    isPassive &&
      gettext("You passed all %(count)s times that you could have played.", {
        count: passes.length,
      }),
    !isPassive &&
      costlyPasses > 1 &&
      gettext("You passed %(count)s times when playing was better.", { count: costlyPasses }),
    marks > 0 &&
      ngettext(
        "%(count)s turn had a clearly better play.",
        "%(count)s turns had a clearly better play.",
        marks,
      ),
    choices.length > 0 &&
      !hasBigLoss &&
      !isClean &&
      gettext("No turn lost much, but small losses add up."),
    isClean && !isPraised && gettext("No one turn had a clearly better play."),
    isPraised &&
      (hasWon
        ? gettext("Well played: you gave nothing away.")
        : gettext("You lost, but not by your play: no turn had a clearly better one.")),
    auto > 0 &&
      ngettext(
        "%(count)s turn was made for you, and is not judged.",
        "%(count)s turns were made for you, and are not judged.",
        auto,
      ),
  ]
    .filter(Boolean)
    .join(" ");
}
